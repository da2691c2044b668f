/** The doctor command: checks of the settings and of the services that they name. */
@NullMarked
package io.fetchcache.app.doctor;

import org.jspecify.annotations.NullMarked;
