package org.pentaho.di.ui.core.gui;

import org.eclipse.swt.widgets.Shell;

public class WindowProperty {
  public WindowProperty(Shell shell) {}
}
