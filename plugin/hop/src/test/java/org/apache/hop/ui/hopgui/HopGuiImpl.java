package org.apache.hop.ui.hopgui;

/** Hop's widgets load this by name from hop-ui-rcp, which is not among our dependencies. */
public final class HopGuiImpl implements ISingletonProvider {
  private HopGui instance;

  @Override
  public Object getInstanceInternal() {
    if (instance == null) {
      instance = new HopGui();
    }
    return instance;
  }
}
