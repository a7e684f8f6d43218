package org.kettlepig.testing;

/** The JUnit category of tests that run only under {@code -Pslow}. */
public interface Slow {}
