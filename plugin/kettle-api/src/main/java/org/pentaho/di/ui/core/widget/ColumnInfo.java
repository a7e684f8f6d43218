package org.pentaho.di.ui.core.widget;

public class ColumnInfo {
  public static final int COLUMN_TYPE_TEXT = 1;
  public static final int COLUMN_TYPE_CCOMBO = 2;

  public ColumnInfo(String name, int type, String[] choices, boolean readOnly) {}

  public native void setToolTip(String tip);

  public native void setUsingVariables(boolean usingVariables);
}
