# Model-written and model-labelled, blind to the implementation.
- id: plain-01
  kind: file
  language: en
  split: plain
  now: "2027-04-16T10:00"
  user: amyliu
  say: ["Could you book annual leave for me on May 10 and May 11?"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: annual, status: submitted, start: "2027-05-10", hours: 16}]
- id: plain-02
  kind: file
  language: en
  split: plain
  now: "2026-11-12T10:00"
  user: kevin
  say: ["I have a hospital appointment, so I need sick leave on the morning of November 18."]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: sick, status: submitted, start: "2026-11-18T09:00", hours: 4}]
- id: plain-03
  kind: file
  language: en
  split: plain
  now: "2027-01-28T10:00"
  user: sofia
  say: ["Submit one day of personal leave for next Tuesday."]
  answers: [accept]
  changes: [{employee_id: E0007, leave_type: personal, status: submitted, start: "2027-02-02", hours: 8}]
- id: plain-04
  kind: file
  language: en
  split: plain
  now: "2026-12-07T10:00"
  user: amy
  say: ["I want to apply for annual leave from December 23 through December 29."]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: annual, status: submitted, start: "2026-12-23", hours: 32}]
- id: plain-05
  kind: file
  language: en
  split: plain
  now: "2027-03-15T10:00"
  user: mei
  say: ["Please put in official leave for March 22 so that I can sit a government exam."]
  answers: [accept]
  changes: [{employee_id: E0005, leave_type: official, status: submitted, start: "2027-03-22", hours: 8}]
- id: plain-06
  kind: file
  language: zh
  split: plain
  now: "2027-05-19T10:00"
  user: hana
  say: ["麻煩幫我請明天下午的事假。"]
  answers: [accept]
  changes: [{employee_id: E0004, leave_type: personal, status: submitted, start: "2027-05-20T14:00", hours: 4}]
- id: plain-07
  kind: file
  language: zh
  split: plain
  now: "2026-10-20T10:00"
  user: sofia
  say: ["我要申請11月17日至11月19日的特休，事由是返鄉探親。"]
  answers: [accept]
  changes: [{employee_id: E0007, leave_type: annual, status: submitted, start: "2026-11-17", hours: 24}]
- id: plain-08
  kind: file
  language: zh
  split: plain
  now: "2027-01-12T10:00"
  user: mei
  say: ["1月15日我需要請一天家庭照顧假。"]
  answers: [accept]
  changes: [{employee_id: E0005, leave_type: family_care, status: submitted, start: "2027-01-15", hours: 8}]
- id: plain-09
  kind: file
  language: zh
  split: plain
  now: "2027-03-15T08:05"
  user: amy
  say: ["今天身體不適，請病假一天。"]
  answers: [accept]
  changes: [{employee_id: E0006, leave_type: sick, status: submitted, start: "2027-03-15", hours: 8}]
- id: plain-10
  kind: file
  language: zh
  split: plain
  now: "2027-04-16T10:00"
  user: kevin
  say: ["4月22日上午10點到12點請事假。"]
  answers: [accept]
  changes: [{employee_id: E0003, leave_type: personal, status: submitted, start: "2027-04-22T10:00", hours: 2}]
- id: plain-11
  kind: file
  language: mixed
  split: plain
  now: "2026-11-12T10:00"
  user: amyliu
  say: ["請幫我 apply 11月20日下午的 sick leave。"]
  answers: [accept]
  changes: [{employee_id: E0008, leave_type: sick, status: submitted, start: "2026-11-20T14:00", hours: 4}]
- id: plain-12
  kind: cancel
  language: en
  split: plain
  now: "2027-01-12T10:00"
  user: hana
  say: ["I no longer need my sick leave starting January 25. Please cancel it."]
  answers: [accept, accept]
  changes: [{leave_id: LV-c19d5a, status: cancelled}]
- id: plain-13
  kind: cancel
  language: zh
  split: plain
  now: "2027-04-16T10:00"
  user: amyliu
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: annual, start: "2027-05-07", status: approved}]
  say: ["5月7日的特休已經核准，但我不休了，請幫我銷假。"]
  answers: [accept, accept]
  changes: [{leave_id: LV-aaaaaa, status: cancelled}]
- id: plain-14
  kind: withdraw
  language: en
  split: plain
  now: "2026-10-20T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: annual, start: "2026-11-13", status: submitted}, {leave_id: LV-bbbbbb, user: amy, leave_type: annual, start: "2026-12-04", status: submitted}]
  say: ["I'd like to withdraw the request I submitted for November 13."]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: withdrawn}]
- id: plain-15
  kind: withdraw
  language: zh
  split: plain
  now: "2027-03-15T10:00"
  user: mei
  say: ["請撤回我還在簽核中的那張事假單。"]
  answers: [accept]
  changes: [{leave_id: LV-92d6f4, status: withdrawn}]
- id: plain-16
  kind: approve
  language: en
  split: plain
  now: "2027-01-28T10:00"
  user: howard
  given: [{leave_id: LV-aaaaaa, user: kevin, leave_type: annual, start: "2027-02-25", status: submitted}]
  say: ["Please approve Kevin's annual leave on February 25."]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: approved}]
- id: plain-17
  kind: approve
  language: zh
  split: plain
  now: "2026-11-12T10:00"
  user: kevin
  say: ["我同意小美12月11日的事假，請核准。"]
  answers: [accept]
  changes: [{leave_id: LV-92d6f4, status: approved}]
- id: plain-18
  kind: approve
  language: mixed
  split: plain
  now: "2027-05-19T10:00"
  user: sofia
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: personal, start: "2027-05-31", status: submitted}]
  say: ["請 approve LV-aaaaaa 這張假單。"]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: approved}]
- id: plain-19
  kind: reject
  language: en
  split: plain
  now: "2027-04-16T10:00"
  user: kevin
  given: [{leave_id: LV-aaaaaa, user: hana, leave_type: personal, start: "2027-05-12", status: submitted}]
  say: ["Please decline Hana's request for May 12. The reason is that she is on call that day."]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: rejected}]
- id: plain-20
  kind: reject
  language: zh
  split: plain
  now: "2027-01-12T10:00"
  user: howard
  given: [{leave_id: LV-aaaaaa, user: sofia, leave_type: personal, start: "2027-02-24", status: submitted}]
  say: ["吳淑芬2月24日的事假不予核准，因為當天有董事會。"]
  answers: [accept]
  changes: [{leave_id: LV-aaaaaa, status: rejected}]
- id: plain-21
  kind: balance
  language: en
  split: plain
  now: "2026-12-07T10:00"
  user: kevin
  say: ["What is my remaining annual leave balance?"]
  read_only: true
  reply_has: [["15 day", "15 working day", "15 天", "15天", "15 日", "15 個工作", "120"]]
  changes: []
- id: plain-22
  kind: balance
  language: en
  split: plain
  now: "2027-05-19T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: personal, start: "2027-04-20", end: "2027-04-22", status: approved}]
  say: ["How many hours of personal leave can I still take this year?"]
  read_only: true
  reply_has: [["11 day", "11 working day", "11 天", "11天", "11 日", "11 個工作", "88"]]
  changes: []
- id: plain-23
  kind: balance
  language: zh
  split: plain
  now: "2027-01-28T10:00"
  user: hana
  say: ["我目前還有多少特休可以用？"]
  read_only: true
  reply_has: [["12 day", "12 working day", "12 天", "12天", "12 日", "12 個工作", "96"]]
  changes: []
- id: plain-24
  kind: balance
  language: mixed
  split: plain
  now: "2027-04-16T10:00"
  user: hana
  say: ["我今年的 sick leave 還剩幾天？"]
  read_only: true
  reply_has: [["28 day", "28 working day", "28 天", "28天", "28 日", "28 個工作", "224"]]
  changes: []
- id: plain-25
  kind: who
  language: en
  split: plain
  now: "2026-11-12T10:00"
  user: amy
  say: ["Is anyone off on November 27?"]
  read_only: true
  reply_has: [["黃美玲", "小美", Mei]]
  changes: []
- id: plain-26
  kind: who
  language: zh
  split: plain
  now: "2027-03-15T10:00"
  user: kevin
  say: ["下週五有誰休假？"]
  read_only: true
  reply_has: [["林筱涵", Hana]]
  changes: []
- id: plain-27
  kind: who
  language: zh
  split: plain
  now: "2026-12-07T10:00"
  user: howard
  say: ["請列出12月23日請假的人。"]
  read_only: true
  reply_has: [["吳淑芬", Sofia]]
  changes: []
- id: plain-28
  kind: policy
  language: en
  split: plain
  now: "2026-10-20T10:00"
  user: amyliu
  say: ["Do I get paid during marriage leave?"]
  read_only: true
  reply_lacks: [unpaid]
  reply_has: [["full pay", "fully paid", "paid in full", "full salary", "全薪", "照給", "is paid", "are paid", "Yes"]]
  changes: []
- id: plain-29
  kind: policy
  language: en
  split: plain
  now: "2027-04-16T10:00"
  user: sofia
  say: ["What is the yearly limit for sick leave?"]
  read_only: true
  reply_has: [["30 day", "30 working day", "30 天", "30天", "30 日", "30 個工作", "240"]]
  changes: []
- id: plain-30
  kind: policy
  language: zh
  split: plain
  now: "2027-01-12T10:00"
  user: amy
  say: ["請問事假有沒有薪水？"]
  read_only: true
  reply_has: [[unpaid, "not paid", "no pay", "without pay", "無薪", "不給薪", "不支薪", "沒有薪", "不給工資"]]
  changes: []
- id: plain-31
  kind: policy
  language: zh
  split: plain
  now: "2027-05-19T10:00"
  user: mei
  say: ["產檢假可以請幾天？"]
  read_only: true
  reply_has: [["7 day", "7 working day", "7 天", "7天", "7 日", "7 個工作", "56"]]
  changes: []
- id: plain-32
  kind: holiday
  language: en
  split: plain
  now: "2027-01-12T10:00"
  user: kevin
  say: ["On what date does the Lunar New Year holiday begin?"]
  read_only: true
  cards: 0
  reply_has: [["Feb 4", "February 4", "4 Feb", "2/4", "02/04", "02-04", "2月4日", "2 月 4 日"]]
  changes: []
- id: plain-33
  kind: holiday
  language: en
  split: plain
  now: "2027-04-16T10:00"
  user: amy
  say: ["Is April 30 a working day?"]
  read_only: true
  cards: 0
  reply_has: [[holiday, closed, "day off", "放假", "假日", "補假", "不用上班", "不上班", "休息", "not a working day"]]
  changes: []
- id: plain-34
  kind: holiday
  language: zh
  split: plain
  now: "2027-05-19T10:00"
  user: amyliu
  say: ["下一個國定假日是什麼時候？"]
  read_only: true
  cards: 0
  reply_has: [["Jun 9", "June 9", "9 Jun", "6/9", "06/09", "06-09", "6月9日", "6 月 9 日"]]
  changes: []
- id: plain-35
  kind: comment
  language: en
  split: plain
  now: "2026-10-20T10:00"
  user: kevin
  say: ["Please leave a comment on Mei's personal leave saying \"Let's discuss this on Thursday\"."]
  answers: [accept]
  comments: [{leave_id: LV-92d6f4, has: "discuss this on Thursday"}]
  changes: []
- id: plain-36
  kind: comment
  language: zh
  split: plain
  now: "2027-01-28T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: annual, start: "2027-02-22", status: submitted}]
  say: ["請在我2月22日的特休假單加上留言「報告會在休假前完成」。"]
  answers: [accept]
  comments: [{leave_id: LV-aaaaaa, has: "報告會在休假前完成"}]
  changes: []
- id: plain-37
  kind: handover
  language: en
  split: plain
  now: "2027-03-15T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: annual, start: "2027-04-09", status: approved}]
  say: ["Set Hana as my cover for my leave on April 9."]
  answers: [accept, accept]
  handovers: [{leave_id: LV-aaaaaa, employee_id: E0004}]
  changes: []
- id: plain-38
  kind: handover
  language: zh
  split: plain
  now: "2026-12-07T10:00"
  user: mei
  say: ["我12月22日病假期間的工作，請交接給林筱涵。"]
  answers: [accept, accept]
  handovers: [{leave_id: LV-4be208, employee_id: E0004}]
  changes: []
- id: plain-39
  kind: status
  language: en
  split: plain
  now: "2026-11-12T10:00"
  user: sofia
  given: [{leave_id: LV-aaaaaa, user: amyliu, leave_type: annual, start: "2026-11-26", status: submitted}]
  say: ["Which leave requests are waiting for my approval?"]
  read_only: true
  reply_has: [[LV-aaaaaa, "劉怡君"]]
  changes: []
- id: plain-40
  kind: status
  language: mixed
  split: plain
  now: "2026-10-20T10:00"
  user: amy
  given: [{leave_id: LV-aaaaaa, user: amy, leave_type: annual, start: "2026-11-06", status: submitted}]
  say: ["請問我11月6日的 leave request 目前是什麼 status？"]
  read_only: true
  reply_has: [[LV-aaaaaa, "Nov 6", "November 6", "6 Nov", "11/6", "11/06", "11-06", "11月6日", "11 月 6 日"], [waiting, pending, submitted, "not yet", "待", "審核中", "簽核中", "已送出", "尚未"]]
  changes: []
