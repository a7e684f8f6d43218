package org.kettlepig.ui.fields;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Look;
import org.kettlepig.ui.look.Remark;
import org.kettlepig.ui.look.Widgets;
import org.kettlepig.ui.toolkit.Choice;
import org.kettlepig.ui.toolkit.GridColumn;
import org.kettlepig.ui.toolkit.Toolkit;

/** A tab of labelled fields, built from top to bottom. It scrolls where the screen is too small. */
public final class Page {
  static final Messages MESSAGES = Messages.of(Page.class);
  private static final int LABEL_DIGITS = 23;

  private final Toolkit toolkit;
  private final Form form;
  private final ScrolledComposite scroller;
  private final Composite content;
  private final int labelWidth;

  public Page(Composite parent, Toolkit toolkit, Form form) {
    this.toolkit = toolkit;
    this.form = form;
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    content = new Composite(scroller, SWT.NONE);
    content.setLayout(Widgets.grid(1, Widgets.MARGIN));
    scroller.setContent(content);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> fit());
    labelWidth = Widgets.digits(content, LABEL_DIGITS);
  }

  public Control control() {
    return scroller;
  }

  /** For a part that takes the page's whole width. */
  public Composite content() {
    return content;
  }

  public void heading(String title) {
    boolean first = content.getChildren().length == 0;
    Composite row = Widgets.row(content, 2);
    ((GridData) row.getLayoutData()).verticalIndent = first ? 0 : Widgets.GAP;
    Label label = Widgets.label(row, title);
    Look.accent(label, () -> Look.embolden(label));
    // A native separator vanishes under the host's background colour.
    Composite rule = new Composite(row, SWT.NO_FOCUS);
    GridData data = Widgets.wide();
    data.heightHint = 1;
    rule.setLayoutData(data);
    rule.setEnabled(false);
    Look.accent(rule, () -> rule.setBackground(Ink.RULE.on(row)));
  }

  /** Starts a line, to which fields and buttons are then added. */
  public Line line() {
    return new Line(this, toolkit, form, labelWidth);
  }

  public RowsField rows(Setting<List<NamedValue>> setting) {
    return new RowsField(this, toolkit, form, setting);
  }

  /** A table of paths, and a button that adds one. */
  public void paths(Setting<List<String>> setting, Choice choice) {
    heading(setting.label());
    Grid grid =
        new Grid(
            content, toolkit, List.of(GridColumn.of(MESSAGES.get("column.path"), tip(setting))));
    grid.table().setToolTipText(tip(setting));
    form.bind(
        setting,
        grid.table(),
        paths -> paths.forEach(path -> grid.add(path)),
        () -> grid.filledRows().stream().map(row -> row.getText(1)).collect(toList()));
    form.onCommit(grid::commit);
    Browser browser = new Browser(toolkit);
    grid.button(
        MESSAGES.get("add"),
        MESSAGES.get("browse.tip"),
        () ->
            browser
                .choose(content.getShell(), choice, "")
                .ifPresent(file -> grid.add(browser.portable(file))));
  }

  /** Shows a remark, for which the page may have to grow. */
  void remark(Remark remark, Ink ink, String text) {
    String before = remark.label().getText();
    remark.say(ink, text);
    if (!before.equals(remark.label().getText())) {
      fit();
    }
  }

  public static String tip(Setting<?> setting) {
    return MESSAGES.get("tip." + setting.key());
  }

  private void fit() {
    int width = scroller.getClientArea().width;
    if (width > 0) {
      scroller.setMinHeight(content.computeSize(width, SWT.DEFAULT).y);
    }
  }
}
