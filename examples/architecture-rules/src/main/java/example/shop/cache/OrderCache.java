package example.shop.cache;

import example.shop.model.Order;
import java.util.Map;

public record OrderCache(Map<String, Order> orders) {}
