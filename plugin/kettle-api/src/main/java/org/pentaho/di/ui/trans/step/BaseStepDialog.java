package org.pentaho.di.ui.trans.step;

import org.eclipse.swt.widgets.Shell;

public class BaseStepDialog {
  public static native void setSize(Shell shell, int minWidth, int minHeight, boolean pack);
}
