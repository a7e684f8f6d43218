package org.kettlepig.ui.script;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.editor.ScriptEditor;
import org.kettlepig.ui.fields.Browser;
import org.kettlepig.ui.fields.Form;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Remark;
import org.kettlepig.ui.look.Widgets;
import org.kettlepig.ui.toolkit.Choice;
import org.kettlepig.ui.toolkit.Toolkit;
import org.kettlepig.ui.tools.Errands;

/** Edits the file that the entry names. */
final class FilePane {
  private static final Messages MESSAGES = Messages.of(FilePane.class);

  private final Toolkit toolkit;
  private final Form form;
  private final Errands errands;
  private final Consumer<String> rename;
  private final Composite frame;
  private final ScriptEditor editor;
  private final Remark caption;
  private final Button save;
  private final Button saveAs;

  /** Null while there is nothing to edit: the file is being read, or cannot be. */
  private @Nullable ScriptFile file;

  private @Nullable Settings whereabouts;
  private Errands.@Nullable Errand reading;

  /** Takes where to put the path of a file that was saved under a new name. */
  FilePane(Composite parent, Toolkit toolkit, Form form, Errands errands, Consumer<String> rename) {
    this.toolkit = toolkit;
    this.form = form;
    this.errands = errands;
    this.rename = rename;
    frame = new Composite(parent, SWT.NONE);
    frame.setLayout(Widgets.grid(1, 0));
    editor = new ScriptEditor(frame, toolkit.fixedFont());
    editor.control().setLayoutData(Widgets.filling());
    Composite bar = Widgets.row(frame, 4);
    caption = new Remark(bar);
    save = button(bar, "save", () -> save(() -> {}));
    saveAs = button(bar, "saveAs", () -> saveAs(() -> {}));
    button(bar, "reload", this::reload);
    editor.widget().addListener(SWT.Modify, event -> describe());
    editor
        .widget()
        .addListener(
            SWT.KeyDown,
            event -> {
              if (event.stateMask == SWT.MOD1 && event.keyCode == 's' && isUnsaved()) {
                save(() -> {});
              }
            });
    show(null, MESSAGES.get("file.reading"));
  }

  Control control() {
    return frame;
  }

  ScriptEditor editor() {
    return editor;
  }

  boolean isUnsaved() {
    // The lengths nearly always differ, which spares a copy of the text at each key.
    return file != null
        && (editor.widget().getCharCount() != file.text().length()
            || !editor.text().equals(file.text()));
  }

  /** The edited text, if these settings still name the file that it came from. */
  Optional<String> unsavedText(Settings typed) {
    return isUnsaved() && ScriptFile.whereabouts(typed).equals(whereabouts)
        ? Optional.of(editor.text())
        : Optional.empty();
  }

  /** Catches up with the settings and the disk, as far as that loses no edit. */
  void refresh() {
    if (!isUnsaved()) {
      read();
    } else if (!ScriptFile.whereabouts(form.settings()).equals(whereabouts)) {
      if (toolkit.confirm(frame.getShell(), MESSAGES.get("file.saveFirst"))) {
        save(this::read);
      } else {
        discardAndRead();
      }
    }
  }

  /** Goes on only once the text is safely on disk. */
  void save(Runnable then) {
    ScriptFile edited = requireNonNull(file);
    if (edited.name().isEmpty()) {
      saveAs(then);
    } else {
      write(edited::save, then);
    }
  }

  private void saveAs(Runnable then) {
    ScriptFile edited = requireNonNull(file);
    Browser browser = new Browser(toolkit);
    browser
        .choose(frame.getShell(), Choice.NEW_SCRIPT, form.settings().get(Setting.SCRIPT_FILE))
        .ifPresent(
            target ->
                write(
                    text -> edited.saveAs(target.toPath(), text),
                    () -> {
                      rename.accept(browser.portable(target));
                      whereabouts = ScriptFile.whereabouts(form.settings());
                      then.run();
                    }));
  }

  private void write(Function<String, ScriptFile> writer, Runnable then) {
    cancelReading();
    String text = editor.text();
    errands.start(
        MESSAGES.get("file.saving"),
        errand -> writer.apply(text),
        saved -> {
          show(saved, "");
          errands.say(Ink.GOOD, MESSAGES.get("file.saved"));
          then.run();
        },
        errands::complain);
  }

  private void reload() {
    if (!isUnsaved() || toolkit.confirm(frame.getShell(), MESSAGES.get("file.discard"))) {
      discardAndRead();
    }
  }

  private void discardAndRead() {
    whereabouts = null;
    read();
  }

  private void read() {
    Settings wanted = ScriptFile.whereabouts(form.settings());
    if (!wanted.equals(whereabouts)) {
      whereabouts = wanted;
      show(null, MESSAGES.get("file.reading"));
    }
    cancelReading();
    reading =
        errands.start(
            MESSAGES.get("file.reading"),
            errand -> ScriptFile.open(wanted, toolkit.host()),
            opened -> {
              if (!isUnsaved()) {
                if (!opened.text().equals(editor.text())) {
                  editor.load(opened.text());
                }
                show(opened, "");
              }
            },
            problem -> {
              if (!isUnsaved()) {
                show(null, MESSAGES.get("file.notOpen"));
              }
              errands.complain(problem);
            });
  }

  private void cancelReading() {
    if (reading != null) {
      reading.cancel();
    }
  }

  private void show(@Nullable ScriptFile newFile, String otherwise) {
    file = newFile;
    editor.widget().setEditable(newFile != null && !newFile.isRemote());
    saveAs.setEnabled(newFile != null);
    if (newFile == null) {
      editor.load("");
      caption.say(Ink.MUTED, otherwise);
    }
    describe();
  }

  private void describe() {
    boolean unsaved = isUnsaved();
    save.setEnabled(unsaved);
    if (file == null) {
      return;
    }
    String state = file.exists() ? "file.same" : "file.new";
    if (file.name().isEmpty()) {
      state = "file.unnamed";
    } else if (file.isRemote()) {
      state = "file.remote";
    } else if (unsaved) {
      state = "file.edited";
    }
    caption.say(Ink.MUTED, MESSAGES.get(state, file.name()));
  }

  private static Button button(Composite bar, String key, Runnable action) {
    return Widgets.button(bar, MESSAGES.get(key), MESSAGES.get(key + ".tip"), action);
  }
}
