package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaDate implements ValueMetaInterface {
  public ValueMetaDate(String name) {}
}
