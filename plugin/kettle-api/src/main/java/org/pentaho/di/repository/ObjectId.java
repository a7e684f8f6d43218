package org.pentaho.di.repository;

public interface ObjectId {}
