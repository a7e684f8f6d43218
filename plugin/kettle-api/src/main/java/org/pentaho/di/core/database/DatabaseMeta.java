package org.pentaho.di.core.database;

public class DatabaseMeta {}
