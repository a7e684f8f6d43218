package org.pentaho.di.ui.core.gui;

import java.util.Map;
import org.eclipse.swt.graphics.Font;
import org.pentaho.di.core.SwtUniversalImage;

public class GUIResource {
  public static native GUIResource getInstance();

  public native Font getFontFixed();

  public native Map<String, SwtUniversalImage> getImagesJobentries();
}
