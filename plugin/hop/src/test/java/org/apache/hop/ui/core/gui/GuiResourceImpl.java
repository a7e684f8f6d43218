package org.apache.hop.ui.core.gui;

import org.apache.hop.ui.hopgui.ISingletonProvider;

/** Hop's widgets load this by name from hop-ui-rcp, which is not among our dependencies. */
public final class GuiResourceImpl implements ISingletonProvider {
  private GuiResource instance;

  @Override
  public Object getInstanceInternal() {
    if (instance == null) {
      instance = new GuiResource();
    }
    return instance;
  }
}
