package io.fetchcache.app.settings;

import java.util.ArrayList;
import java.util.List;

/** Collects settings as they are defined, so that none can be left out of the list that is checked and documented. */
public final class SettingGroup {
    private final List<Setting<?>> settings = new ArrayList<>();

    /** Defines {@code OMNIFEED_<name>}: see {@link Setting} for the other arguments. */
    public <T> Setting<T> add(String name, ValueType<T> type, String defaultText, String meaning) {
        Setting<T> setting = new Setting<>(Setting.PREFIX + name, type, defaultText, meaning);
        settings.add(setting);
        return setting;
    }

    /** In the order in which they were added. */
    public List<Setting<?>> settings() {
        return List.copyOf(settings);
    }
}
