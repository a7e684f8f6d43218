package org.kettlepig.ui.tools;

import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.kettlepig.events.ConnectionCheck;
import org.kettlepig.request.Task;
import org.kettlepig.settings.Secrets;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Look;
import org.kettlepig.ui.look.Widgets;

/** Tests the connection to the cluster, and shows the doctor's lines as they arrive. */
public final class ConnectionView {
  private static final Messages MESSAGES = Messages.of(ConnectionView.class);
  private static final Map<ConnectionCheck.Verdict, Ink> INKS =
      Map.of(
          ConnectionCheck.Verdict.OK, Ink.GOOD,
          ConnectionCheck.Verdict.WARNING, Ink.WARNING,
          ConnectionCheck.Verdict.FAILED, Ink.ERROR);

  private final Report report;
  private final Questions questions;
  private final Errands errands;

  public ConnectionView(Composite parent, Questions questions, Errands errands) {
    this.questions = questions;
    this.errands = errands;
    report = new Report(parent, SWT.BORDER);
    report.control().setLayoutData(Widgets.filling());
    Look.accent(report.control(), () -> report.hint(MESSAGES.get("connection.hint")));
  }

  public void test() {
    report.clear();
    report.control().setFocus();
    questions.ask(Task.DOCTOR, null, this::show, this::conclude);
  }

  private void show(ConnectionCheck check, Secrets secrets) {
    String remedy = check.remedy();
    report.add(
        INKS.getOrDefault(check.verdict(), Ink.MUTED),
        MESSAGES.get("verdict." + check.verdict()),
        secrets.mask(check.subject()),
        secrets.mask(check.detail()),
        remedy == null ? null : secrets.mask(remedy),
        null);
    report.showEnd();
  }

  private void conclude(Answer answer) {
    List<ConnectionCheck.Verdict> verdicts =
        answer.all(ConnectionCheck.class).stream().map(ConnectionCheck::verdict).collect(toList());
    int failed = Collections.frequency(verdicts, ConnectionCheck.Verdict.FAILED);
    if (failed > 0) {
      report.show(verdicts.indexOf(ConnectionCheck.Verdict.FAILED));
      errands.say(Ink.ERROR, MESSAGES.count("connection.failed", failed));
    } else {
      answer
          .failure()
          .ifPresentOrElse(
              errands::complain, () -> errands.say(Ink.GOOD, MESSAGES.get("connection.good")));
    }
  }
}
