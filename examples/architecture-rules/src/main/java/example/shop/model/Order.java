package example.shop.model;

public record Order(String id) {}
