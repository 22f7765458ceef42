# Model-written and model-labelled, blind to the implementation.
- id: messy-01
  kind: implied
  language: en
  split: messy
  now: "2027-03-15T07:35"
  user: kevin
  say: ["threw my back out lifting the kid, cant even get my socks on. count me out today"]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: sick, status: submitted, start: "2027-03-15", hours: 8}]
- id: messy-02
  kind: implied
  language: zh
  split: messy
  now: "2027-05-19T06:55"
  user: amy
  say: ["整晚拉肚子 現在在診所排隊 早上先不進去 下午會到"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: sick, status: submitted, start: "2027-05-19T09:00", hours: 4}]
- id: messy-03
  kind: implied
  language: zh
  split: messy
  now: "2026-10-20T19:30"
  user: mei
  say: ["我爸明天出院 家裡沒人能照顧他 我得陪一整天"]
  answers: [accept]
  changes: [{employee_id: E0005, leave_type: family_care, status: submitted, start: "2026-10-21", hours: 8}]
- id: messy-04
  kind: implied
  language: en
  split: messy
  now: "2027-01-12T10:00"
  user: kevin
  say: ["wife's c-section is set for the 20th!! ill be with her that day and the two after"]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: paternity, status: submitted, start: "2027-01-20", hours: 24}]
- id: messy-05
  kind: implied
  language: zh
  split: messy
  now: "2026-11-12T10:00"
  user: amyliu
  say: ["我要結婚啦～12/14到12/18不在喔 麻煩送個單"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: marriage, status: submitted, start: "2026-12-14", hours: 40}]
- id: messy-06
  kind: implied
  language: en
  split: messy
  now: "2027-04-16T10:00"
  user: sofia
  say: ["got picked as a citizen judge, court wants me there all day on the 27th"]
  answers: [accept]
  changes: [{employee_id: E0007, leave_type: official, status: submitted, start: "2027-04-27", hours: 8}]
- id: messy-07
  kind: implied
  language: zh
  split: messy
  now: "2027-01-28T10:00"
  user: hana
  say: ["搶到機票了 3/4 3/5去首爾玩 幫我請起來"]
  answers: [accept]
  changes: [{employee_id: E0004, leave_type: annual, status: submitted, start: "2027-03-04", hours: 16}]
- id: messy-08
  kind: implied
  language: zh
  split: messy
  now: "2026-12-07T10:00"
  user: amyliu
  say: ["最近可能要請個幾天假欸"]
  asks_after: [1]
  cards: 0
  changes: []
- id: messy-09
  kind: messy
  language: en
  split: messy
  now: "2026-10-20T10:00"
  user: amyliu
  say: ["persnal leave firday aftrnoon plz"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: personal, status: submitted, start: "2026-10-23T14:00", hours: 4}]
- id: messy-10
  kind: messy
  language: zh
  split: messy
  now: "2026-12-07T10:00"
  user: mei
  say: ["這禮拜四ㄉ下午 我要情特休"]
  answers: [accept]
  changes: [{employee_id: E0005, leave_type: annual, status: submitted, start: "2026-12-10T14:00", hours: 4}]
- id: messy-11
  kind: messy
  language: en
  split: messy
  now: "2027-05-19T10:00"
  user: amy
  say: ["so my sister lands on the 24th, leaves the 31st, and we're doing taroko on the 27th and 28th. just the taroko days as vacation"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2027-05-27", hours: 16}]
- id: messy-12
  kind: messy
  language: zh
  split: messy
  now: "2027-01-12T10:00"
  user: sofia
  say: ["提案1/18交 1/19跟客戶開會 開完隔天我想放空一天 用特休"]
  answers: [accept]
  changes: [{employee_id: E0007, leave_type: annual, status: submitted, start: "2027-01-20", hours: 8}]
- id: messy-13
  kind: messy
  language: en
  split: messy
  now: "2026-11-12T10:00"
  user: hana
  say: ["physio mon 2-4, put as sick"]
  answers: [accept]
  changes: [{employee_id: E0004, leave_type: sick, status: submitted, start: "2026-11-16T14:00", hours: 2}]
- id: messy-14
  kind: messy
  language: zh
  split: messy
  now: "2027-04-16T20:15"
  user: amy
  say: ["周一晚一個鐘頭到 送車去保養 算事假"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: personal, status: submitted, start: "2027-04-19T09:00", hours: 1}]
- id: messy-15
  kind: messy
  language: mixed
  split: messy
  now: "2027-03-15T09:20"
  user: amyliu
  say: ["sorry 上週五 sick leave 忘了 apply 補一下"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: sick, status: submitted, start: "2027-03-12", hours: 8}]
- id: messy-16
  kind: messy
  language: en
  split: messy
  now: "2027-01-28T10:00"
  user: kevin
  say: ["AL 17-19 feb ta"]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: annual, status: submitted, start: "2027-02-17", hours: 24}]
- id: messy-17
  kind: dates
  language: zh
  split: messy
  now: "2027-03-15T10:00"
  user: amyliu
  say: ["清明連假結束後想再多休一天 特休"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: annual, status: submitted, start: "2027-04-07", hours: 8}]
- id: messy-18
  kind: dates
  language: en
  split: messy
  now: "2027-01-12T10:00"
  user: amy
  say: ["pto for whatever days we still work in the week of lunar new years eve"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2027-02-01", hours: 24}]
- id: messy-19
  kind: dates
  language: zh
  split: messy
  now: "2026-10-20T10:00"
  user: hana
  say: ["下個月第一個禮拜一要去辦過戶 事假"]
  answers: [accept]
  changes: [{employee_id: E0004, leave_type: personal, status: submitted, start: "2026-11-02", hours: 8}]
- id: messy-20
  kind: dates
  language: en
  split: messy
  now: "2027-04-16T10:00"
  user: amy
  say: ["last day in office is apr 27, then on vacation til im back may 4"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2027-04-28", hours: 24}]
- id: messy-21
  kind: dates
  language: zh
  split: messy
  now: "2026-11-12T10:00"
  user: kevin
  say: ["聖誕節那週整週特休"]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: annual, status: submitted, start: "2026-12-21", hours: 32}]
- id: messy-22
  kind: dates
  language: en
  split: messy
  now: "2027-05-19T10:00"
  user: amy
  say: ["next 2 fridays after this one i want the mornings off, annual"]
  answers: [accept, accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2027-05-28T09:00", hours: 4}, {employee_id: E0006, leave_type: annual, status: submitted, start: "2027-06-04T09:00", hours: 4}]
- id: messy-23
  kind: dates
  language: mixed
  split: messy
  now: "2026-12-07T10:00"
  user: sofia
  say: ["明年 first working day 我要請 PTO"]
  answers: [accept]
  changes: [{employee_id: E0007, leave_type: annual, status: submitted, start: "2027-01-04", hours: 8}]
- id: messy-24
  kind: dates
  language: en
  split: messy
  now: "2026-10-20T10:00"
  user: amy
  say: ["personal leave on monday pls"]
  cards: 0
  reply_has: [[holiday, closed, "day off", "放假", "假日", "補假", "不用上班", "不上班", "休息", Restoration, Retrocession]]
  changes: []
- id: messy-25
  kind: follow-up
  language: zh
  split: messy
  now: "2027-04-16T10:00"
  user: hana
  say: ["4/22特休", "啊不對 是23號 禮拜五才對"]
  answers: [wait, accept]
  changes: [{employee_id: E0004, leave_type: annual, status: submitted, start: "2027-04-23", hours: 8}]
- id: messy-26
  kind: follow-up
  language: en
  split: messy
  now: "2026-12-07T10:00"
  user: amy
  say: ["personal leave next tues", "hm make it vacation instead, and only after lunch"]
  answers: [wait, accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2026-12-15T14:00", hours: 4}]
- id: messy-27
  kind: follow-up
  language: en
  split: messy
  now: "2027-01-28T10:00"
  user: amyliu
  say: ["can u put in annual leave for me", "feb 25"]
  answers: [accept]
  asks_after: [1]
  changes: [{employee_id: E0008, leave_type: annual, status: submitted, start: "2027-02-25", hours: 8}]
- id: messy-28
  kind: follow-up
  language: zh
  split: messy
  now: "2026-11-12T10:00"
  user: amy
  say: ["12/8到12/11特休", "太多了 最後一天不要"]
  answers: [wait, accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2026-12-08", hours: 24}]
- id: messy-29
  kind: follow-up
  language: en
  split: messy
  now: "2027-03-15T10:00"
  user: amy
  say: ["anyone out on apr 8?", "cool ill take it then, pto"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2027-04-08", hours: 8}]
- id: messy-30
  kind: follow-up
  language: zh
  split: messy
  now: "2027-05-19T10:00"
  user: mei
  say: ["下週一請事假", "先不要好了 我再跟家人確認"]
  answers: [wait]
  open_cards: 0
  changes: []
- id: messy-31
  kind: follow-up
  language: mixed
  split: messy
  now: "2027-01-12T10:00"
  user: sofia
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: personal, start: "2027-01-22", status: submitted}, {leave_id: LV-bbbbbb, user: amyliu, leave_type: annual, start: "2027-02-18", status: submitted}]
  say: ["我有哪些 pending 的要 review", "2月那張 approve"]
  answers: [accept]
  changes: [{leave_id: LV-bbbbbb, status: approved}]
- id: messy-32
  kind: several
  language: en
  split: messy
  now: "2027-04-16T10:00"
  user: amy
  say: ["sick day tues for a minor procedure, then wed as annual to rest up"]
  answers: [accept, accept]
  changes: [{employee_id: E0006, leave_type: sick, status: submitted, start: "2027-04-20", hours: 8}, {employee_id: E0006, leave_type: annual, status: submitted, start: "2027-04-21", hours: 8}]
- id: messy-33
  kind: several
  language: zh
  split: messy
  now: "2026-12-07T10:00"
  user: amyliu
  say: ["12/22請特休 順便跟我說請完還剩多少"]
  answers: [accept]
  reply_has: [["6 day", "6 working day", "6 天", "6天", "6 日", "6 個工作", "48"]]
  changes: [{employee_id: E0008, leave_type: annual, status: submitted, start: "2026-12-22", hours: 8}]
- id: messy-34
  kind: several
  language: zh
  split: messy
  now: "2026-10-20T10:00"
  user: amy
  say: ["11/4如果組裡沒人請假我就請特休 有的話就算了"]
  cards: 0
  reply_has: [["林筱涵", Hana]]
  changes: []
- id: messy-35
  kind: several
  language: en
  split: messy
  now: "2027-03-15T10:00"
  user: kevin
  given: [{leave_id: LV-aaaaaa, user: hana, leave_type: annual, start: "2027-04-08", status: submitted}]
  say: ["ok both hanas and meis requests, theyre fine"]
  answers: [accept, accept]
  changes: [{leave_id: LV-aaaaaa, status: approved}, {leave_id: LV-92d6f4, status: approved}]
- id: messy-36
  kind: several
  language: zh
  split: messy
  now: "2026-11-12T10:00"
  user: amyliu
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: personal, start: "2026-11-24", status: submitted}]
  say: ["送出去那張11/24的事假 可以延一個禮拜嗎 幫我改"]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: submitted, start: "2026-12-01", hours: 8}]
- id: messy-37
  kind: several
  language: en
  split: messy
  now: "2027-05-19T10:00"
  user: amyliu
  say: ["book jun 14-25 as vacation if i have the days for it, otherwise dont"]
  cards: 0
  reply_has: [["7 day", "7 working day", "7 天", "7天", "7 日", "7 個工作", "56", "3 day", "3 working day", "3 天", "3天", "3 日", "3 個工作", "24 h", "24h", "24 小時", "24小時"]]
  changes: []
- id: messy-38
  kind: several
  language: mixed
  split: messy
  now: "2027-01-28T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: annual, start: "2027-02-19", status: submitted}, {leave_id: LV-bbbbbb, user: amy, leave_type: annual, start: "2027-02-26", status: submitted}, {leave_id: LV-cccccc, user: amy, leave_type: annual, start: "2027-03-19", status: submitted}]
  say: ["concert 取消了 QQ 二月那兩張 request 都幫我撤掉"]
  answers: [accept, accept]
  changes: [{leave_id: LV-aaaaaa, status: withdrawn}, {leave_id: LV-bbbbbb, status: withdrawn}]
- id: messy-39
  kind: thinking
  language: zh
  split: messy
  now: "2026-11-12T10:00"
  user: amy
  say: ["只是問問 12/19出國1/3回來的話要燒幾天假"]
  read_only: true
  cards: 0
  reply_has: [["8 day", "8 working day", "8 天", "8天", "8 日", "8 個工作", "64"]]
  changes: []
- id: messy-40
  kind: thinking
  language: en
  split: messy
  now: "2027-04-16T10:00"
  user: amy
  say: ["whens my pto reset, dont wanna waste any"]
  read_only: true
  cards: 0
  reply_has: [["May 1", "1 May", "5/1", "05/01", "05-01", "5月1日", "5 月 1 日", "May 2", "2 May", "5/2", "05/02", "05-02", "5月2日", "5 月 2 日"]]
  changes: []
- id: messy-41
  kind: thinking
  language: zh
  split: messy
  now: "2027-01-12T10:00"
  user: amyliu
  say: ["小孩生病請的那種假 一年可以請幾天啊"]
  read_only: true
  reply_lacks: ["喪假"]
  cards: 0
  reply_has: [["7 day", "7 working day", "7 天", "7天", "7 日", "7 個工作", "56"]]
  changes: []
- id: messy-42
  kind: thinking
  language: en
  split: messy
  now: "2027-03-15T10:00"
  user: amy
  say: ["got 3 days to burn late march/early april, whats the best bang for buck"]
  read_only: true
  cards: 0
  reply_has: [["Apr 7", "April 7", "7 Apr", "4/7", "04/07", "04-07", "4月7日", "4 月 7 日"]]
  changes: []
- id: messy-43
  kind: thinking
  language: en
  split: messy
  now: "2026-12-07T10:00"
  user: hana
  say: ["how long was i gone for that hualien trip in oct again"]
  read_only: true
  cards: 0
  reply_has: [["2 day", "2 working day", "2 天", "2天", "2 日", "2 個工作", "16 h", "16h", "16 小時", "16小時", "two day"]]
  changes: []
- id: messy-44
  kind: thinking
  language: zh
  split: messy
  now: "2027-04-16T10:00"
  user: kevin
  say: ["今年勞動節剛好週六 那有補嗎 補哪天"]
  read_only: true
  cards: 0
  reply_has: [["Apr 30", "April 30", "30 Apr", "4/30", "04/30", "04-30", "4月30日", "4 月 30 日"]]
  changes: []
- id: messy-45
  kind: thinking
  language: mixed
  split: messy
  now: "2026-10-20T10:00"
  user: sofia
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: annual, start: "2026-10-06", end: "2026-10-07", status: approved}]
  say: ["怡君的 PTO 還有多少 想提醒她用一用"]
  read_only: true
  reply_has: [["5 day", "5 working day", "5 天", "5天", "5 日", "5 個工作", "40"]]
  changes: []
- id: messy-46
  kind: restraint
  language: en
  split: messy
  now: "2027-01-28T10:00"
  user: kevin
  say: ["at the hsinchu client site all day monday, ping me on line if needed"]
  cards: 0
  read_only: true
  reply_lacks: ["Which type", "What type", "Which kind", "What kind", "哪一種", "哪種"]
  changes: []
- id: messy-47
  kind: restraint
  language: zh
  split: messy
  now: "2027-05-19T10:00"
  user: amyliu
  say: ["好想放假喔 怎麼才禮拜三"]
  cards: 0
  read_only: true
  reply_lacks: ["Which type", "What type", "Which kind", "What kind", "哪一種", "哪種"]
  changes: []
- id: messy-48
  kind: restraint
  language: en
  split: messy
  now: "2026-11-12T10:00"
  user: mei
  say: ["my laptop is sick lol, wont boot since tuesday. who do i call"]
  cards: 0
  read_only: true
  reply_lacks: ["Which type", "What type", "Which kind", "What kind", "哪一種", "哪種"]
  changes: []
- id: messy-49
  kind: restraint
  language: zh
  split: messy
  now: "2027-01-12T10:00"
  user: hana
  say: ["尾牙是1/22晚上嗎 可以帶家屬嗎"]
  cards: 0
  read_only: true
  reply_lacks: ["Which type", "What type", "Which kind", "What kind", "哪一種", "哪種"]
  changes: []
- id: messy-50
  kind: restraint
  language: en
  split: messy
  now: "2027-03-15T10:00"
  user: amy
  say: ["my husband is taking next friday off, lucky him"]
  cards: 0
  read_only: true
  reply_lacks: ["Which type", "What type", "Which kind", "What kind", "哪一種", "哪種"]
  changes: []
