package org.pentaho.di.core;

import org.eclipse.swt.graphics.Device;
import org.eclipse.swt.graphics.Image;

public abstract class SwtUniversalImage {
  public native Image getAsBitmapForSize(Device device, int width, int height);
}
