package io.fetchcache.app.sites;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.github.GitHubEngine;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sets up the GitHub engine. */
final class GitHubSite extends Site {
    private static final ValueType<List<String>> REPOSITORIES = ValueType.listOf(
            "a list of owners or repositories, such as acme or acme/website",
            item -> Optional.of(item).filter(name -> name.matches("[\\w-]+(/[\\w.-]+)?")));

    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<String> TOKEN = SETTINGS.add(
            "GITHUB_TOKEN",
            ValueType.SECRET,
            "",
            "An access token. It raises the limit from 60 calls an hour to 5,000, and opens discussions.");
    private static final Setting<List<String>> PRIVATE_REPOS = SETTINGS.add(
            "GITHUB_PRIVATE_REPOS",
            REPOSITORIES,
            "",
            "Owners, or `owner/name`s, whose private repositories every caller may read with that token.");
    private static final Setting<Duration> TIMEOUT =
            SETTINGS.add("GITHUB_TIMEOUT", ValueType.TIMEOUT, "1m", "The deadline of one GitHub document.");
    private static final Setting<String> API_URL = SETTINGS.add(
            "GITHUB_API_URL", ValueType.BASE_URL, "", "Replaces `https://api.github.com`. Scheme, host and port only.");
    private static final Setting<String> RAW_URL = SETTINGS.add(
            "GITHUB_RAW_URL",
            ValueType.BASE_URL,
            "",
            "Replaces `https://raw.githubusercontent.com`. Scheme, host and port only.");

    GitHubSite() {
        super(GitHubEngine.NAME, GitHubEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public GitHubEngine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        GitHubEngine.Builder github = GitHubEngine.builder(client).timeout(timeout(settings));
        settings.given(TOKEN).ifPresent(github::token);
        settings.given(PRIVATE_REPOS).ifPresent(github::privateRepositories);
        settings.given(API_URL).ifPresent(github::apiUrl);
        settings.given(RAW_URL).ifPresent(github::rawUrl);
        return github.build();
    }

    @Override
    public void validate(Settings settings) {
        if (settings.given(TOKEN).filter(token -> token.contains(" ")).isPresent()) {
            throw new ConfigException(TOKEN + " must be the token alone, with no blanks and no \"Bearer\".");
        }
        if (settings.given(PRIVATE_REPOS).isPresent() && settings.given(TOKEN).isEmpty()) {
            throw new ConfigException(PRIVATE_REPOS + " needs " + TOKEN + " too.");
        }
    }

    @Override
    public Optional<Check> check(UpstreamClient client, Settings settings) {
        if (settings.given(TOKEN).isEmpty()) {
            return Check.off("With no token, GitHub allows 60 calls an hour.");
        }
        return Check.of(
                engine(client, settings, OpenTelemetry.noop()).checkToken(),
                "The token was accepted.",
                "Make a new token at github.com/settings/tokens, or unset " + TOKEN + ".");
    }

    @Override
    public Map<String, String> settingNames() {
        return Map.of("GitHubEngine.Builder.token", TOKEN.name());
    }
}
