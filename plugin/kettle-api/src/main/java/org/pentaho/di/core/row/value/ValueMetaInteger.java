package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaInteger implements ValueMetaInterface {
  public ValueMetaInteger(String name) {}
}
