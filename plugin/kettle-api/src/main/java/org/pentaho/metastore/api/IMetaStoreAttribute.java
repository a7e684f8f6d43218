package org.pentaho.metastore.api;

import java.util.List;

public interface IMetaStoreAttribute {
  String getId();

  Object getValue();

  List<IMetaStoreAttribute> getChildren();
}
