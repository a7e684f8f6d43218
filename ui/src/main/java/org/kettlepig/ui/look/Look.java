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

  private static void finish(Control control) {
    if (control instanceof Button && SWT.getPlatform().equals("gtk")) {
      // GTK would fill a ticked box with the host's background, and draw a white tick on white.
      control.setBackground(null);
    }
    // Spoon paints backgrounds white, and leaves a dark theme's light text on them.
    boolean paintsItself = control instanceof Button && (control.getStyle() & SWT.PUSH) != 0;
    Control ground = control instanceof Button ? control.getParent() : control;
    if (!paintsItself
        && Ink.isDark(ground.getBackground()) == Ink.isDark(control.getForeground())) {
      control.setForeground(Ink.PLAIN.on(ground));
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
