package org.kettlepig.events;

import java.io.Serializable;

/** A message from the worker to its host. This package is the whole of that protocol. */
public interface Event extends Serializable {}
