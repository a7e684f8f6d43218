package org.kettlepig.ui.script;

import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.editor.ScriptEditor;
import org.kettlepig.ui.fields.Form;
import org.kettlepig.ui.fields.Page;
import org.kettlepig.ui.look.Widgets;
import org.kettlepig.ui.toolkit.Toolkit;
import org.kettlepig.ui.tools.Errands;
import org.kettlepig.ui.tools.Questions;

/** The tab on which the script is written, in its file or inside the entry, and tried out. */
public final class ScriptPage {
  private static final Messages MESSAGES = Messages.of(ScriptPage.class);

  private final Toolkit toolkit;
  private final Form form;
  private final Composite frame;
  private final Button fromFile;
  private final Button inline;
  private final Composite editors;
  private final StackLayout stack = new StackLayout();
  private final FilePane filePane;
  private final ScriptEditor inlineEditor;
  private final String originalText;

  /** Takes where to put the path of a file that was saved under a new name. */
  public ScriptPage(
      Composite parent,
      Toolkit toolkit,
      Form form,
      Questions questions,
      Errands errands,
      Consumer<String> rename) {
    this.toolkit = toolkit;
    this.form = form;
    frame = new Composite(parent, SWT.NONE);
    frame.setLayout(Widgets.grid(1, Widgets.MARGIN));
    Composite bar = Widgets.row(frame, 6);
    Composite sources = Widgets.row(bar, 2);
    fromFile = source(sources, MESSAGES.get("fromFile"), MESSAGES.get("fromFile.tip"));
    inline = source(sources, Setting.SCRIPT_TEXT.label(), Page.tip(Setting.SCRIPT_TEXT));

    SashForm sash = new SashForm(frame, SWT.VERTICAL | SWT.SMOOTH);
    sash.setSashWidth(Widgets.GAP);
    sash.setLayoutData(Widgets.filling());
    editors = new Composite(sash, SWT.NONE);
    editors.setLayout(stack);
    filePane = new FilePane(editors, toolkit, form, errands, rename);
    inlineEditor = new ScriptEditor(editors, toolkit.fixedFont());
    new ScriptTools(bar, sash, this::editor, questions, errands);

    Settings settings = form.settings();
    originalText = settings.get(Setting.SCRIPT_TEXT);
    choose(!originalText.isBlank() || settings.get(Setting.SCRIPT_FILE).isBlank());
    form.bind(
        Setting.SCRIPT_TEXT,
        inlineEditor.widget(),
        inlineEditor::load,
        () -> inline.getSelection() ? inlineEditor.text() : "");
    questions.preferUnsaved(
        typed -> inline.getSelection() ? Optional.empty() : filePane.unsavedText(typed));
  }

  public Control control() {
    return frame;
  }

  /** Called whenever the tab comes to the front. */
  public void shown() {
    // A run takes the file where the inline script is blank, so the page does too.
    if (inlineEditor.text().isBlank() && !form.settings().get(Setting.SCRIPT_FILE).isBlank()) {
      choose(false);
    }
    if (fromFile.getSelection()) {
      filePane.refresh();
    }
    // Someone who walks the tabs with the arrow keys must be able to walk on.
    if (!frame.getParent().isFocusControl()) {
      editor().widget().setFocus();
    }
  }

  /** Whether closing the dialog now would lose something typed here. */
  public boolean hasEdits() {
    return filePane.isUnsaved() || !inlineEditor.text().equals(originalText);
  }

  /** Saves the file if it was edited, and goes on unless that fails or the user thinks again. */
  public void finish(Runnable then) {
    boolean dropsInline = fromFile.getSelection() && !inlineEditor.text().isBlank();
    if (dropsInline && !toolkit.confirm(frame.getShell(), MESSAGES.get("inline.drop"))) {
      return;
    }
    if (filePane.isUnsaved()
        && (fromFile.getSelection()
            || toolkit.confirm(frame.getShell(), MESSAGES.get("file.saveToo")))) {
      filePane.save(then);
    } else {
      then.run();
    }
  }

  private ScriptEditor editor() {
    return inline.getSelection() ? inlineEditor : filePane.editor();
  }

  private Button source(Composite parent, String text, String tip) {
    Button button = new Button(parent, SWT.RADIO);
    button.setText(text);
    button.setToolTipText(tip);
    button.addListener(
        SWT.Selection,
        event -> {
          if (button.getSelection()) {
            choose(button.equals(inline));
            if (fromFile.getSelection()) {
              filePane.refresh();
            }
          }
        });
    return button;
  }

  private void choose(boolean isInline) {
    inline.setSelection(isInline);
    fromFile.setSelection(!isInline);
    stack.topControl = isInline ? inlineEditor.control() : filePane.control();
    editors.layout();
  }
}
