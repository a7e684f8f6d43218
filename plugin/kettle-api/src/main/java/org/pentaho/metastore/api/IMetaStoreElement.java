package org.pentaho.metastore.api;

public interface IMetaStoreElement extends IMetaStoreAttribute {
  String getName();
}
