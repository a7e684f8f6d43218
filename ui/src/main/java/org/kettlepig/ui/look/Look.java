package org.kettlepig.ui.look;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.kettlepig.ui.toolkit.Toolkit;

/** The host's look, with the dialog's few accents on top of it. */
public final class Look {
  private static final String ACCENT = Look.class.getName();

  private Look() {}

  /** Registers styling that must come after the host's, which would undo it. */
  public static void accent(Control control, Runnable styling) {
    control.setData(ACCENT, styling);
  }

  public static void apply(Toolkit toolkit, Control root) {
    toolkit.applyLook(root);
    finish(root);
  }

  public static void embolden(Control control) {
    FontData[] data = control.getFont().getFontData();
    for (FontData face : data) {
      face.setStyle(SWT.BOLD);
    }
    Font bold = new Font(control.getDisplay(), data);
    control.setFont(bold);
    control.addListener(SWT.Dispose, event -> bold.dispose());
  }

  /** Mends and accents a control to which the host has given its look. */
  public static void finish(Control control) {
    // Spoon paints backgrounds white, and leaves a dark theme's light text on them.
    boolean unreadable = Ink.isDark(control.getBackground()) == Ink.isDark(control.getForeground());
    // GTK fills a ticked box with the background, and draws a white tick on it.
    boolean hidesTick = control instanceof Button && SWT.getPlatform().equals("gtk");
    if (unreadable || hidesTick) {
      control.setBackground(null);
    }
    Object styling = control.getData(ACCENT);
    if (styling != null) {
      ((Runnable) styling).run();
    }
    if (control instanceof Composite) {
      for (Control child : ((Composite) control).getChildren()) {
        finish(child);
      }
    }
  }
}
