package io.fetchcache.convert.html.content;
final class T { static float f(String n, float d) { String v = System.getProperty("t." + n); return v == null ? d : Float.parseFloat(v); } }
