package org.pentaho.metastore.api;

public interface IMetaStoreElementType {}
