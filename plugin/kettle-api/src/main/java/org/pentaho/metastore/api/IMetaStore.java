package org.pentaho.metastore.api;

import java.util.List;
import org.pentaho.metastore.api.exceptions.MetaStoreException;

public interface IMetaStore {
  IMetaStoreElementType getElementTypeByName(String namespace, String name)
      throws MetaStoreException;

  List<IMetaStoreElement> getElements(String namespace, IMetaStoreElementType type)
      throws MetaStoreException;
}
