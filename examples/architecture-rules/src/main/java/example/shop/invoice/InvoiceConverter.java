package example.shop.invoice;

import java.net.http.HttpClient;

/** The planted violation: a converter that could fetch things by itself. */
public record InvoiceConverter(HttpClient client) {}
