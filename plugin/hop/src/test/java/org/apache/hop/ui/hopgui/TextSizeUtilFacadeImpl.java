package org.apache.hop.ui.hopgui;

import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Display;

/** Hop's widgets load this by name from hop-ui-rcp, which is not among our dependencies. */
public final class TextSizeUtilFacadeImpl extends TextSizeUtilFacade {
  @Override
  Point textExtentInternal(String text) {
    GC gc = new GC(Display.getCurrent());
    try {
      return gc.textExtent(text);
    } finally {
      gc.dispose();
    }
  }
}
