package org.pentaho.di.ui.core.widget;

import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.pentaho.di.core.variables.VariableSpace;

public class TextVar extends Composite {
  public TextVar(VariableSpace variables, Composite parent, int style) {
    super(parent, style);
  }

  public native Text getTextWidget();
}
