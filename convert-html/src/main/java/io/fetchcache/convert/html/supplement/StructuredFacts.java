package io.fetchcache.convert.html.supplement;

import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Writes the facts about a product, recipe, event or job that a page states in JSON-LD and its text lacks. */
final class StructuredFacts {
    private static final int MAX_ITEMS = 60;
    private static final int MAX_THINGS = 2;
    private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");

    private final PageIndex page;
    private final LinkedData data;
    private final ShownText shown;
    private final Element blocks;

    StructuredFacts(PageIndex page, LinkedData data, ShownText shown, Element blocks) {
        this.page = page;
        this.data = data;
        this.shown = shown;
        this.blocks = blocks;
    }

    void addMissing() {
        subject(type -> type.equals("Product") || type.equals("ProductGroup")).ifPresent(this::product);
        subject("Recipe"::equals).ifPresent(this::recipe);
        subject(type -> type.endsWith("Event")).ifPresent(this::event);
        subject("JobPosting"::equals).ifPresent(this::job);
    }

    /** The thing that the page is about. A page that describes many is a listing, and none of them is its subject. */
    private Optional<Json> subject(Predicate<String> type) {
        List<Json> things = data.ofType(type).limit(MAX_THINGS + 1).toList();
        return things.size() > MAX_THINGS ? Optional.empty() : things.stream().findFirst();
    }

    private void product(Json product) {
        Json first = product.members().containsKey("offers")
                ? product
                : product.get("hasVariant").each().get(0);
        List<Json> offers = first.get("offers").each();
        offer(offers);
        Set<String> states =
                offers.stream().map(offer -> offer.text("availability")).collect(Collectors.toSet());
        String state =
                states.size() == 1 && first.equals(product) ? states.iterator().next() : "";
        String words = CAMEL_HUMP
                .matcher(state.substring(state.lastIndexOf('/') + 1))
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT);
        // A reader takes a product to be in stock unless told otherwise.
        if (!shown.has(words) && (!words.equals("in stock") || blocks.childNodeSize() > 0)) {
            line("Availability", words);
        }
    }

    private void offer(List<Json> offers) {
        List<String> prices = offers.stream()
                .limit(MAX_ITEMS)
                .flatMap(offer ->
                        Stream.of(offer, offer.get("priceSpecification").each().get(0)))
                .flatMap(offer -> Stream.of(offer.text("price"), offer.text("lowPrice"), offer.text("highPrice")))
                .filter(price -> price.matches("\\d{1,12}(\\.\\d{1,6})?") && Double.parseDouble(price) > 0)
                .sorted(Comparator.comparingDouble(Double::parseDouble))
                .distinct()
                .toList();
        if (!prices.isEmpty() && prices.stream().noneMatch(this::showsPrice)) {
            String range = prices.get(0) + (prices.size() > 1 ? " to " + prices.get(prices.size() - 1) : "");
            line("Price", range + " " + offers.get(0).text("priceCurrency"));
        }
    }

    /** Whether the number is there as a price, with its decimals or beside a currency. */
    private boolean showsPrice(String price) {
        String[] parts = price.split("\\.", -1);
        String whole = parts[0].replaceAll("(?<=\\d)(?=(\\d{3})+$)", "[., ]?");
        String cents = ((parts.length > 1 ? parts[1] : "") + "00").substring(0, 2);
        String currency = "(?:\\p{Sc}|[A-Z]{3}|kr|zł|Rs\\.?)";
        Matcher number = Pattern.compile(whole + "(?:([., ]" + cents + ")|( ?" + currency + "))?(?!\\d)")
                .matcher(shown.markdown());
        Pattern afterCurrency = Pattern.compile(currency + " ?$");
        while (number.find()) {
            String before = shown.markdown().substring(Math.max(0, number.start() - 4), number.start());
            boolean starts = before.isEmpty() || !Character.isDigit(before.charAt(before.length() - 1));
            if (starts
                    && (number.group(1) != null
                            || number.group(2) != null
                            || afterCurrency.matcher(before).find())) {
                return true;
            }
        }
        return false;
    }

    private void recipe(Json recipe) {
        list("Ingredients", "ul", recipe.get("recipeIngredient").each().stream().map(Json::text));
        list(
                "Steps",
                "ol",
                recipe.get("recipeInstructions").each().stream()
                        .flatMap(step -> step.members().getOrDefault("itemListElement", step).each().stream())
                        .map(step -> step.text().isEmpty() ? step.text("text") : step.text()));
    }

    private void event(Json event) {
        String start = event.text("startDate");
        if (start.length() >= 4 && !shown.markdown().contains(start.substring(0, 4))) {
            line("Starts", start);
        }
        lineIfMissing("Place", data.name(event.get("location").each().get(0)));
        offer(event.get("offers").each());
    }

    private void job(Json job) {
        List<Element> description = ScriptText.blocksOf(job.text("description"), page);
        if (description.stream()
                .limit(MAX_ITEMS)
                .noneMatch(part -> part.text().length() >= 40 && shown.has(part.text()))) {
            description.forEach(part -> blocks.appendChild(part.clone()));
        }
        lineIfMissing("Employer", data.name(job.get("hiringOrganization")));
        Json pay = job.get("baseSalary").get("value");
        String amount = Stream.of(pay.text(), pay.text("value"), pay.text("minValue"), pay.text("maxValue"))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.joining(" to "));
        if (!amount.isEmpty() && !shown.has(amount.split("[. ]", 2)[0])) {
            String period = pay.text("unitText").isEmpty()
                    ? ""
                    : " per " + pay.text("unitText").toLowerCase(Locale.ROOT);
            line("Salary", amount + " " + job.get("baseSalary").text("currency") + period);
        }
    }

    /** A site words its items a little differently for machines, so a list counts as shown if any third of it is. */
    private void list(String title, String tag, Stream<String> texts) {
        List<String> items = texts.filter(text -> !text.isBlank())
                .limit(MAX_ITEMS)
                .map(LinkedData::plain)
                .toList();
        if (3 * items.stream().filter(shown::has).count() < items.size()) {
            blocks.appendElement("h2").text(title);
            Element list = blocks.appendElement(tag);
            items.forEach(item -> list.appendElement("li").text(item));
        }
    }

    private void lineIfMissing(String label, String value) {
        if (!shown.has(value)) {
            line(label, value);
        }
    }

    private void line(String label, String value) {
        DocumentProperties.tidy(value)
                .ifPresent(text -> blocks.appendElement("p").text(label + ": " + text));
    }
}
