package org.pentaho.di.cluster;

public class SlaveServer {}
