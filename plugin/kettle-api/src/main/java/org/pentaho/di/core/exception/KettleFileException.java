package org.pentaho.di.core.exception;

public class KettleFileException extends KettleException {}
