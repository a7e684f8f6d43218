package org.kettlepig.ui;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.fields.Form;
import org.kettlepig.ui.fields.Page;
import org.kettlepig.ui.fields.RowsField;
import org.kettlepig.ui.look.Look;
import org.kettlepig.ui.look.Widgets;
import org.kettlepig.ui.script.ScriptPage;
import org.kettlepig.ui.toolkit.Toolkit;
import org.kettlepig.ui.tools.ConnectionView;
import org.kettlepig.ui.tools.Errands;
import org.kettlepig.ui.tools.GetParameters;
import org.kettlepig.ui.tools.Questions;

/** The dialog's tabs. Each is built when it is first shown, so that the dialog opens at once. */
final class Tabs {
  private static final Messages MESSAGES = Messages.of(Tabs.class);

  private final Toolkit toolkit;
  private final Form form;
  private final Errands errands;
  private final Questions questions;
  private final CTabFolder folder;
  private final Map<CTabItem, Supplier<Control>> builders = new HashMap<>();
  private final CTabItem scriptTab;
  private final CTabItem clusterTab;
  private Consumer<String> renameScript = path -> {};
  private @Nullable ScriptPage script;
  private @Nullable ConnectionView connection;

  Tabs(CTabFolder folder, Toolkit toolkit, Form form, Errands errands) {
    this.folder = folder;
    this.toolkit = toolkit;
    this.form = form;
    this.errands = errands;
    questions = new Questions(folder.getShell(), toolkit.host(), form, errands);
    CTabItem first = addPage("general", this::general);
    scriptTab = add("script", this::scriptPage);
    addPage("inputs", SettingPages::inputs);
    clusterTab = addPage("cluster", this::cluster);
    addPage("failure", SettingPages::failure);
    addPage("results", SettingPages::results);
    addPage("advanced", SettingPages::advanced);
    folder.addListener(SWT.Selection, event -> show(folder.getSelection()));
    show(first);
  }

  /** Empty if the user never went there. */
  Optional<ScriptPage> script() {
    return Optional.ofNullable(script);
  }

  private CTabItem add(String key, Supplier<Control> builder) {
    CTabItem tab = Widgets.tab(folder, MESSAGES.get("tab." + key));
    builders.put(tab, builder);
    return tab;
  }

  private CTabItem addPage(String key, Consumer<Page> content) {
    return add(
        key,
        () -> {
          Page page = new Page(folder, toolkit, form);
          content.accept(page);
          return page.control();
        });
  }

  private void show(CTabItem tab) {
    form.commit();
    Supplier<Control> builder = builders.remove(tab);
    if (builder != null) {
      Control page = builder.get();
      Look.apply(toolkit, page);
      tab.setControl(page);
    }
    form.changed();
    folder.setSelection(tab);
    if (tab.equals(scriptTab)) {
      script().ifPresent(ScriptPage::shown);
    }
  }

  private void general(Page page) {
    CCombo clusters = SettingPages.addresses(page, this::testConnection);
    errands.quietly(this::namedClusters, names -> names.forEach(clusters::add));
    renameScript = SettingPages.script(page, () -> show(scriptTab))::setText;
    RowsField parameters = page.rows(Setting.PARAMETERS);
    parameters.button(
        MESSAGES.get("getParameters"),
        MESSAGES.get("getParameters.tip"),
        () -> GetParameters.into(parameters, questions, errands));
  }

  private List<String> namedClusters() {
    try {
      return toolkit.namedClusters();
    } catch (IOException e) {
      // The name can still be typed, and a run will say what is wrong with the metastore.
      return List.of();
    }
  }

  private Control scriptPage() {
    script = new ScriptPage(folder, toolkit, form, questions, errands, renameScript);
    return script.control();
  }

  private void cluster(Page page) {
    SettingPages.cluster(page, this::testConnection);
    connection = new ConnectionView(page.content(), questions, errands);
  }

  private void testConnection() {
    show(clusterTab);
    requireNonNull(connection).test();
  }
}
