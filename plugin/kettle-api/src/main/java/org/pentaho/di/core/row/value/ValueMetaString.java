package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaString implements ValueMetaInterface {
  public ValueMetaString(String name) {}
}
