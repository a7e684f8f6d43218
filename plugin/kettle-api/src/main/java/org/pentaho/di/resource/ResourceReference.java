package org.pentaho.di.resource;

import java.util.List;

public class ResourceReference {
  public ResourceReference(ResourceHolderInterface holder, List<ResourceEntry> entries) {}
}
