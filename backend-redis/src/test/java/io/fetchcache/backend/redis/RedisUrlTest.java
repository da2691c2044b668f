package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://cache                              | STANDALONE | false | cache:6379        | 0
            ' REDIS://my_cache:7000/3 '                | STANDALONE | false | my_cache:7000     | 3
            rediss://[::1]:7000/                       | STANDALONE | true  | [::1]:7000        | 0
            redis://cache?db=2&dial_timeout=3          | STANDALONE | false | cache:6379        | 2
            redis-sentinel://a,b:5000/1#main           | SENTINEL   | false | a:26379,b:5000    | 1
            rediss-sentinel://a?sentinelMasterId=main  | SENTINEL   | true  | a:26379           | 0
            'redis-cluster://a:7000, b:7001'           | CLUSTER    | false | a:7000,b:7001     | 0
            rediss-cluster://user:secret@a             | CLUSTER    | true  | a:6379            | 0
            """)
    void theUrlChoosesTheServers(String text, Topology topology, boolean tls, String nodes, int database) {
        RedisUrl url = RedisUrl.parse(text);

        assertThat(url.topology()).isEqualTo(topology);
        assertThat(url.tls()).isEqualTo(tls);
        assertThat(url).hasToString(nodes);
        assertThat(url.database()).isEqualTo(database);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            :secret          | ''   | secret
            secret           | ''   | secret
            team:a%40b%2Fc   | team | a@b/c
            team:a@b/c+d#e?= | team | a@b/c+d#e?=
            team:100%:x      | team | 100%:x
            """)
    void aPasswordMayBeEscapedOrPasted(String login, String user, String password) {
        RedisUrl url = RedisUrl.parse("redis://" + login + "@cache:7000/1");

        assertThat(url.login()).isEqualTo(new RedisUrl.Login(user, password));
        assertThat(url).hasToString("cache:7000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cache:6379                            | must look like
            http://u:secret@cache                 | must look like
            redis://u:secret                      | host
            redis://u:secret@                     | host
            redis://u:secret@cache:70000          | port
            redis://u:secret@cache/one            | database
            redis://u:secret@a,b                  | several hosts
            redis-sentinel://u:secret@a           | master's name
            redis-sentinel://a?sentinelPassword=my@secret#main | %40
            redis-cluster://u:secret@a/1          | only database 0
            redis://u:secret@a?ca=ca.pem          | rediss
            rediss://u:secret@a?ca=/no/such.pem   | no readable file
            """)
    void aBadUrlIsExplainedWithoutItsPassword(String text, String explanation) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisBackend.builder(text))
                .withMessageContaining(explanation)
                .withMessageNotContaining("secret")
                .withNoCause();
    }

    @Test
    void theGrantFitsTheUrl() {
        assertThat(grant("redis://a")).isEqualTo("~team:* +get +set");
        assertThat(grant("redis://a/2")).isEqualTo("~team:* +get +set +select");
        assertThat(grant("redis-cluster://a")).isEqualTo("~team:* +get +set +cluster|nodes");
    }

    @Test
    void aSettingThatCannotWorkIsNamed() {
        RedisBackendBuilder builder = RedisBackend.builder("redis://127.0.0.1");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.cooldown(Duration.ZERO))
                .withMessageContaining("cooldown");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.prefix("my cache"))
                .withMessageContaining("prefix");
    }

    private static String grant(String url) {
        return Deployment.of(RedisUrl.parse(url)).grant("team");
    }
}
