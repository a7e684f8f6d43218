package org.kettlepig.ui.look;

import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** A wrapping line of coloured text that takes no room while it has nothing to say. */
public final class Remark {
  private final Label label;
  private Ink ink = Ink.MUTED;

  public Remark(Composite parent) {
    label = new Label(parent, SWT.WRAP);
    GridData data = Widgets.wide();
    data.widthHint = 300;
    label.setLayoutData(data);
    Widgets.setShown(label, false);
    Look.accent(label, () -> label.setForeground(ink.on(label)));
  }

  public Label label() {
    return label;
  }

  public void say(Ink newInk, String text) {
    // An ampersand would become a mnemonic.
    String literal = text.replace("&", "&&");
    if (newInk == ink && literal.equals(label.getText())) {
      return;
    }
    ink = newInk;
    label.setForeground(ink.on(label));
    if (!literal.equals(label.getText())) {
      label.setText(literal);
      Widgets.setShown(label, !text.isEmpty());
      label.getShell().layout(new Control[] {label});
    }
  }

  public void clear() {
    say(ink, "");
  }
}
