package org.pentaho.di.ui.core.widget;

import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.widgets.Composite;
import org.pentaho.di.core.variables.VariableSpace;

public class ComboVar extends Composite {
  public ComboVar(VariableSpace variables, Composite parent, int style) {
    super(parent, style);
  }

  public native CCombo getCComboWidget();
}
