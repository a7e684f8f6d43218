package org.pentaho.di.metastore;

public class MetaStoreConst {
  public static native String getDefaultPentahoMetaStoreLocation();
}
