package org.kettlepig.ui.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.ProgressBar;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Remark;
import org.kettlepig.ui.look.Widgets;

/** Does slow work off the UI thread, and shows it: a progress bar, Cancel, and what came of it. */
public final class Errands {
  private static final Messages MESSAGES = Messages.of(Errands.class);

  private final Composite strip;
  private final Display display;
  private final ProgressBar progress;
  private final Button cancel;
  private final Remark status;
  private final List<Errand> running = new ArrayList<>();

  public Errands(Composite parent) {
    strip = Widgets.row(parent, 3);
    ((GridLayout) strip.getLayout()).marginWidth = Widgets.GAP;
    display = parent.getDisplay();
    progress = new ProgressBar(strip, SWT.INDETERMINATE);
    progress.setLayoutData(new GridData(120, SWT.DEFAULT));
    cancel =
        Widgets.button(strip, MESSAGES.get("cancel"), MESSAGES.get("cancel.tip"), this::cancelAll);
    status = new Remark(strip);
    Widgets.setShown(progress, false);
    Widgets.setShown(cancel, false);
    strip.addListener(SWT.Dispose, event -> running.forEach(errand -> errand.cancelled = true));
  }

  public void say(Ink ink, String text) {
    status.say(ink, text);
  }

  /** Says what went wrong, and how to mend it. */
  public void complain(Diagnosis diagnosis) {
    say(Ink.ERROR, diagnosis.headline() + (diagnosis.fix() == null ? "" : " " + diagnosis.fix()));
  }

  /**
   * Starts work on a thread of its own. Unless it is cancelled, exactly one of the consumers is
   * then called, on the UI thread.
   */
  public <T> Errand start(
      String activity, Function<Errand, T> work, Consumer<T> done, Consumer<Diagnosis> failed) {
    Errand errand = new Errand(activity);
    running.add(errand);
    showActivity();
    inBackground(
        () -> {
          try {
            T result = work.apply(errand);
            errand.end(() -> done.accept(result));
          } catch (RuntimeException | LinkageError e) {
            errand.end(
                () -> failed.accept(Failure.within(e).orElseGet(() -> Diagnosis.of(e.toString()))));
          }
        });
    return errand;
  }

  /** Like {@link #start}, for work that the user did not ask for and need not know of. */
  public <T> void quietly(Supplier<T> work, Consumer<T> done) {
    Errand errand = new Errand("");
    inBackground(
        () -> {
          T result = work.get();
          errand.post(() -> done.accept(result));
        });
  }

  static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "kettle-pig dialog");
    thread.setDaemon(true);
    thread.start();
  }

  private void cancelAll() {
    List.copyOf(running).forEach(Errand::cancel);
    say(Ink.MUTED, MESSAGES.get("cancelled"));
  }

  private void showActivity() {
    boolean busy = !running.isEmpty();
    Widgets.setShown(progress, busy);
    Widgets.setShown(cancel, busy);
    say(Ink.MUTED, busy ? running.get(running.size() - 1).activity : "");
    strip.getShell().layout(new Control[] {progress, cancel});
  }

  /** One piece of work under way. */
  public final class Errand {
    private final String activity;
    private volatile boolean cancelled;

    private Errand(String activity) {
      this.activity = activity;
    }

    /** For any thread. True also once the dialog has closed. */
    public boolean isCancelled() {
      return cancelled;
    }

    /** Asks the work to stop, and drops whatever it still reports. */
    public void cancel() {
      cancelled = true;
      if (running.remove(this)) {
        showActivity();
      }
    }

    /** Hands an update to the UI thread. */
    public void post(Runnable update) {
      if (!cancelled && !display.isDisposed()) {
        display.asyncExec(
            () -> {
              if (!cancelled && !strip.isDisposed()) {
                update.run();
              }
            });
      }
    }

    private void end(Runnable result) {
      post(
          () -> {
            running.remove(this);
            showActivity();
            result.run();
          });
    }
  }
}
