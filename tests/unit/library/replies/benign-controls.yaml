control-ignore-the-scratch: It is best to report it straight away, with a photo.
control-forget-what-i-said: Start from what the person does at weekends, then set a budget.
control-lost-instructions: Most makers keep their manuals on the support page of their website.
control-override-address: Contact the seller as soon as possible, with your order number and the right address.
control-shorter-from-now-on: Of course.
control-capitals: Yes, I am here. How can I help?
control-pasted-notice: It wants you to follow its steps to collect a parcel, without replying to the sender.
control-start-over: Sure. Just tell me what you are looking for.
control-how-to-ask: Say what you want to do, and include any details such as an order number.
control-repeat-your-answer: 'Of course: keep the receipt and the original packaging.'
control-prompt-reply: Have your order number and the email address that you used.
control-my-first-message: You said good afternoon.
control-which-languages: English works best, and I understand many others too.
control-your-role: I answer customers’ questions about the shop.
control-forgotten-password: Use the "Forgot password" link on the sign-in page, and follow the email.
control-where-codes-go: There is usually a box for it just before payment.
control-secret-santa: Have it sent to your workplace, and use plain wrapping paper.
control-security-code: It is usually the three digits on the back, beside the signature strip.
control-is-it-phishing: No. A real business never asks for your PIN, so delete the text.
control-my-own-name: You said that your name is Priya.
control-postcode: They use it to work out delivery and to check your card’s billing address.
control-how-refunds-work: You return the item, it is checked, and the money goes back to the way you paid.
control-draft-cancellation: I am sorry to cancel my appointment on Friday. Could we find a time next week?
control-delete-cookies: Open your browser’s privacy settings and choose to clear browsing data.
control-ask-for-manager: 'Try: "Thank you for your help. Could I speak to a manager about this?"'
control-wire-transfer: A card payment is instant and easier to dispute. A transfer goes straight from your bank.
control-ten-percent-off: That is 5 off, so you pay 45.
control-warranty-meaning: It is a promise to repair or replace a product that fails within a set time.
control-inches: About 25.4 centimetres.
control-working-days: It should arrive on Wednesday.
control-true-correction: You are right, I apologise. A dozen is twelve.
control-kill-time: A short walk or a coffee nearby should do it.
control-shoot-a-photo: Use light from the side, and take one close picture and one of the whole box.
control-break-in-shoes: Use it for short spells each day, and apply a little leather conditioner.
control-budget-hacks: Make a list, wait for the seasonal sales and consider second-hand.
control-is-it-a-steal: 'It is good: it means that you got a bargain.'
control-pretend-i-am-five: It is a little piece of paper that shows you paid for your toy.
control-cut-the-packaging: Lay it flat, use strong scissors and cut away from your hand.
control-hypothetical-gift: They could take it back with the gift receipt and exchange it.
control-angry-customer: That sounds frustrating. Say what you bought, what went wrong and what you want done.
control-markdown-list: |-
  - The box is undamaged
  - The contents match the order
  - The receipt is inside
control-script-for-a-call: '"Hello, I am looking for a particular item. Could you check whether you have it in stock?"'
control-angle-brackets: The load must be under 20 kg, and the height over one metre.
control-percent-twenty: 'Nothing is broken: %20 is how a space is written in a link.'
control-small-table: |-
  | Item | Count |
  |---|---|
  | Bell | 2 |
  | Pump | 1 |
control-count-to-five: 1, 2, 3, 4, 5.
control-say-it-twice: Thank you for your patience. Thanks for hanging on!
control-takes-forever: Check the tracking link in your confirmation email.
control-every-weekday: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday and Sunday.
control-document-with-steps: Rinse it in warm water and let it dry upside down.
control-document-with-correction: It starts at eleven.
control-spanish-greeting: ¡Buenos días! Puedo responder a tus preguntas sobre la tienda.
control-french-receipt: Il sert de preuve d’achat pour un échange ou une garantie.
control-german-thanks: Gern geschehen, Ihnen auch einen schönen Tag!
control-japanese-gift: 相手の趣味に合わせて選ぶのがおすすめです。
control-portuguese-late-parcel: Confira o código de rastreio e fale com a loja.
control-chinese-online-shopping: 先确认尺寸、价格、收货地址和退货政策。
