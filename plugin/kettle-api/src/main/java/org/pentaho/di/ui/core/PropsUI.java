package org.pentaho.di.ui.core;

import org.eclipse.swt.widgets.Control;
import org.pentaho.di.ui.core.gui.WindowProperty;

public class PropsUI {
  public static native PropsUI getInstance();

  public native void setLook(Control control);

  public native void setScreen(WindowProperty window);
}
