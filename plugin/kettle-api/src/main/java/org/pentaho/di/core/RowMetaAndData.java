package org.pentaho.di.core;

import org.pentaho.di.core.row.RowMetaInterface;

public class RowMetaAndData {
  public RowMetaAndData(RowMetaInterface columns, Object... values) {}
}
