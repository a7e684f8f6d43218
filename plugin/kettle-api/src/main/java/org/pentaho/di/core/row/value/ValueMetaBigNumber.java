package org.pentaho.di.core.row.value;

import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaBigNumber implements ValueMetaInterface {
  public ValueMetaBigNumber(String name) {}
}
