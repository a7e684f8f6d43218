package org.kettlepig.ui.tools;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.kettlepig.check.EntryCheck;
import org.kettlepig.events.ConnectionCheck;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Masking;
import org.kettlepig.events.Outcome;
import org.kettlepig.host.Host;
import org.kettlepig.request.Request;
import org.kettlepig.request.Requests;
import org.kettlepig.request.Source;
import org.kettlepig.request.Task;
import org.kettlepig.run.Inspector;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.fields.Form;

/** Puts the dialog's questions to one worker, which ends when the dialog closes. */
public final class Questions {
  private static final Messages MESSAGES = Messages.of(Questions.class);

  /** They matter only to a run, and often hold variables that only a run defines. */
  private static final List<Setting<String>> RUN_ONLY =
      List.of(
          Setting.TIMEOUT_SECONDS,
          Setting.RETRIES,
          Setting.RETRY_DELAY_SECONDS,
          Setting.MIN_RECORDS,
          Setting.MAX_DISCARDED,
          Setting.MAX_ROWS,
          Setting.LOG_FILE,
          Setting.REPORT_FILE);

  private final Host host;
  private final Form form;
  private final Errands errands;
  private final Inspector inspector;
  private Function<Settings, Optional<String>> unsavedText = settings -> Optional.empty();
  private Errands.@Nullable Errand current;

  public Questions(Shell shell, Host host, Form form, Errands errands) {
    this.host = host;
    this.form = form;
    this.errands = errands;
    inspector = new Inspector(host.installation());
    shell.addListener(SWT.Dispose, event -> Errands.inBackground(inspector::close));
  }

  /** Names where to get the text that stands in for the script file, while it is being edited. */
  public void preferUnsaved(Function<Settings, Optional<String>> text) {
    unsavedText = text;
  }

  /** Cancels the previous question. A refusal of the settings goes to the status line. */
  public void ask(Task task, @Nullable String alias, Consumer<Answer> done) {
    ask(task, alias, (event, secrets) -> {}, done);
  }

  void ask(
      Task task,
      @Nullable String alias,
      BiConsumer<ConnectionCheck, Secrets> checked,
      Consumer<Answer> done) {
    if (current != null) {
      current.cancel();
    }
    Settings typed = form.commit();
    Optional<String> unsaved = unsavedText.apply(typed);
    current =
        errands.start(
            MESSAGES.get("activity." + task),
            errand -> {
              List<Finding> notChecked = new ArrayList<>();
              Request request =
                  request(task, typed, unsaved, notChecked).toBuilder().alias(alias).build();
              Outcome outcome =
                  inspector.ask(
                      request,
                      event -> {
                        if (event instanceof ConnectionCheck) {
                          errand.post(
                              () -> checked.accept((ConnectionCheck) event, request.secrets()));
                        }
                      },
                      errand::isCancelled);
              return new Answer(request, outcome, notChecked);
            },
            done,
            refusal -> errands.complain(Masking.of(refusal, secretsOf(typed))));
  }

  private Request request(
      Task task, Settings typed, Optional<String> unsaved, List<Finding> notChecked) {
    Settings settings = relevant(task, typed);
    if (unsaved.isPresent() && settings.get(Setting.SCRIPT_FILE).isBlank()) {
      settings = settings.with(Setting.SCRIPT_TEXT, unsaved.get());
    }
    // These two read real data and real addresses, so no variable may be left for later.
    Request request =
        task == Task.PREVIEW || task == Task.DOCTOR
            ? Requests.of(task, settings, host)
            : EntryCheck.request(task, settings, host, notChecked::add)
                .orElseThrow(() -> refusal(notChecked));
    Source file = request.script();
    if (file == null || unsaved.isEmpty()) {
      return request;
    }
    // The file's place still counts: macros and jars are looked for beside it.
    return request.toBuilder()
        .script(Source.of(file.name(), file.location(), unsaved.get()))
        .build();
  }

  private static Settings relevant(Task task, Settings typed) {
    Settings settings = typed;
    for (Setting<String> setting : RUN_ONLY) {
      settings = settings.with(setting, setting.defaultValue());
    }
    if (task == Task.PARAMETERS || task == Task.DOCTOR) {
      settings = settings.with(Setting.PARAMETERS, List.of());
    }
    return task == Task.DOCTOR
        ? settings.with(Setting.SCRIPT_FILE, "").with(Setting.PARAMETER_FILES, List.of())
        : settings;
  }

  private static Failure refusal(List<Finding> reasons) {
    return new Failure(
        Diagnosis.of(reasons.stream().map(each -> each.diagnosis().cause()).collect(joining(" "))));
  }

  private static Secrets secretsOf(Settings typed) {
    return Secrets.of(
        Setting.tables().stream().flatMap(table -> typed.get(table).stream()).collect(toList()));
  }
}
