package org.pentaho.metastore.api.exceptions;

public class MetaStoreException extends Exception {}
