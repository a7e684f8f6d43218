package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaNumber implements ValueMetaInterface {
  public ValueMetaNumber(String name) {}
}
