language: en
intents:
  OrderPizza:
    data: [{sentences: ["<want> a [{size}] [{crust}] pizza with {topping} [[{topping}] and {topping}]", "<want> a [{size}] {topping} pizza"]}]
  AddItem:
    data: [{sentences: ["add [a|some|the] {item} [to (my|the) order]"]}]
  RemoveItem:
    data: [{sentences: ["remove [the] {item} [from (my|the) order]", "take the {item} off (my|the) order"]}]
  PlaceOrder:
    data: [{sentences: ["(place|confirm) (my|the) order"]}]
  CancelOrder:
    data: [{sentences: ["cancel (my|the) order"]}]
  SetService:
    data: [{sentences: ["(switch|change) [(my|the) order] to {service}"]}]
  Tip:
    data: [{sentences: ["tip the driver {dollars} dollars", "(add|leave) a {dollars} dollar tip"]}]
  OrderStatus:
    data: [{sentences: ["where is my (order|pizza)", "when will my (order|pizza) (arrive|be ready)"]}]
expansion_rules:
  want: "(I want|I'd like|order|can I get)"
lists:
  size: {values: [small, medium, large]}
  crust: {values: [thin crust, deep dish]}
  topping: {values: [pepperoni, mushrooms, onions, olives, sausage, ham, green peppers]}
  item: {values: [garlic bread, chicken wings, caesar salad, lemonade, root beer, brownie]}
  service: {values: [delivery, pickup]}
  dollars: {range: {from: 2, to: 20}}
