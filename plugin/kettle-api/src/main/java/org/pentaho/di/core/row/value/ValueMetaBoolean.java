package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaBoolean implements ValueMetaInterface {
  public ValueMetaBoolean(String name) {}
}
