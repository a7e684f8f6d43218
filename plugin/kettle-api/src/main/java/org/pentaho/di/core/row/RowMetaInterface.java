package org.pentaho.di.core.row;

public interface RowMetaInterface {}
