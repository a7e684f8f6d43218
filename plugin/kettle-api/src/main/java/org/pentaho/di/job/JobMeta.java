package org.pentaho.di.job;

import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.metastore.api.IMetaStore;

public abstract class JobMeta implements VariableSpace {
  public native IMetaStore getMetaStore();
}
