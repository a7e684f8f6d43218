package org.kettlepig.events;

/** An event that the {@link Outcome} keeps, even when the worker dies later. */
public interface Fact extends Event {}
