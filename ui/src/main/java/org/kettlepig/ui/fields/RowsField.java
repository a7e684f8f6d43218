package org.kettlepig.ui.fields;

import static java.util.stream.Collectors.toList;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Remark;
import org.kettlepig.ui.look.Widgets;
import org.kettlepig.ui.toolkit.GridColumn;
import org.kettlepig.ui.toolkit.Toolkit;

/** A table of names and values, any of which may be secret. */
public final class RowsField {
  private static final Messages MESSAGES = Page.MESSAGES;
  private static final int NAME = 1;
  private static final int VALUE = 2;
  private static final int SECRET = 3;
  private static final String YES = "Y";
  private static final String NO = "N";

  private final Page page;
  private final Grid grid;
  private final Table table;
  private final Remark remark;
  private final SecretCells secrets = new SecretCells();

  RowsField(Page page, Toolkit toolkit, Form form, Setting<List<NamedValue>> setting) {
    this.page = page;
    page.heading(setting.label());
    grid =
        new Grid(
            page.content(),
            toolkit,
            List.of(
                GridColumn.of(MESSAGES.get("column.name"), Page.tip(setting)),
                GridColumn.of(MESSAGES.get("column.value"), MESSAGES.get("column.value.tip")),
                GridColumn.of(
                    MESSAGES.get("column.secret"), MESSAGES.get("column.secret.tip"), NO, YES)));
    table = grid.table();
    table.setToolTipText(Page.tip(setting));
    remark = new Remark(page.content());
    form.bind(setting, table, rows -> rows.forEach(this::add), this::rows);
    form.onCommit(
        () -> {
          grid.commit();
          settle();
        });
    grid.onChange(() -> table.getDisplay().asyncExec(this::settle));
    watchCellEditors();
    settle();
  }

  public void button(String text, String tip, Runnable action) {
    grid.button(text, tip, action);
  }

  public boolean has(String name) {
    return grid.filledRows().stream().anyMatch(row -> row.getText(NAME).strip().equals(name));
  }

  public void add(NamedValue row) {
    grid.add(
        row.name(),
        row.secret() ? secrets.conceal(row.value()) : row.value(),
        row.secret() ? YES : NO);
  }

  private List<NamedValue> rows() {
    return grid.filledRows().stream()
        .map(
            row ->
                NamedValue.of(row.getText(NAME), secrets.reveal(row.getText(VALUE)), isSecret(row)))
        .collect(toList());
  }

  private boolean isSecret(TableItem row) {
    return row.getText(SECRET).equalsIgnoreCase(YES) || secrets.conceals(row.getText(VALUE));
  }

  /** Brings the cells in line with their Secret column, and points out rows that cannot work. */
  private void settle() {
    if (table.isDisposed()) {
      return;
    }
    Set<String> names = new HashSet<>();
    String mistake = "";
    for (TableItem row : grid.filledRows()) {
      String cell = row.getText(VALUE);
      if (secrets.conceals(cell) && row.getText(SECRET).equals(NO)) {
        // Taking the mark off must not be a way to read the value.
        row.setText(VALUE, "");
      } else if (isSecret(row)) {
        row.setText(VALUE, secrets.conceal(secrets.reveal(cell)));
      }
      String name = row.getText(NAME).strip();
      if (name.isEmpty()) {
        mistake = MESSAGES.get("row.nameless", table.indexOf(row) + 1);
      } else if (!names.add(name)) {
        mistake = MESSAGES.get("row.repeated", name);
      }
    }
    page.remark(remark, Ink.WARNING, mistake);
  }

  /** Hosts know only whole columns of passwords, so we hide the typing in single cells. */
  private void watchCellEditors() {
    Listener focused =
        event -> grid.cellEditor().filter(event.widget::equals).ifPresent(this::editorOpened);
    // Completion writes into the cell at the caret's place, which the dots do not have.
    Listener pressed =
        event -> {
          boolean completes = event.character == ' ' && (event.stateMask & SWT.MOD1) != 0;
          if (completes && event.widget.getData(SecretCells.class.getName()) != null) {
            event.type = SWT.None;
            event.doit = false;
          }
        };
    grid.filter(SWT.FocusIn, focused);
    grid.filter(SWT.KeyDown, pressed);
  }

  private void editorOpened(Text editor) {
    if (table.getSelectionCount() != 1 || editor.getEchoChar() != 0) {
      return;
    }
    TableItem row = table.getSelection()[0];
    Rectangle cell = row.getBounds(VALUE);
    int x = Widgets.outermost(editor, table).getLocation().x + Widgets.GAP;
    if (isSecret(row) && x >= cell.x && x < cell.x + cell.width) {
      boolean replacing = editor.getSelectionCount() > 0;
      editor.setEchoChar(SecretCells.DOT);
      editor.setToolTipText(null);
      editor.setData(SecretCells.class.getName(), true);
      editor.setText(secrets.reveal(editor.getText()));
      editor.setSelection(replacing ? 0 : editor.getCharCount(), editor.getCharCount());
      // At once, so that the value is never painted and never enters the table's undo list.
      editor.addListener(
          SWT.Dispose,
          event -> {
            if (!row.isDisposed()) {
              row.setText(VALUE, secrets.conceal(secrets.reveal(row.getText(VALUE))));
            }
          });
    }
  }
}
