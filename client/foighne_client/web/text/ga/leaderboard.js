export default {
  by: "Rangaithe de réir",
  "by.time": "Is tapúla",
  "by.wins": "Is mó buanna",
  period: "Tréimhse",
  "empty.day": "Gan bhua fós inniu",
  "empty.week": "Gan bhua fós an tseachtain seo",
  "empty.all": "Gan bhua fós",
  "empty.body": "Tá an chéad áit le fáil. Buaigh cluiche nua gan leideanna, agus is leatsa í.",
  "empty.deal": "Níl am ag aon duine sa dáileadh seo fós",
  "empty.deal.body": "Buaigh é gan leideanna, agus is agatsa a bheidh an t-am le sárú.",
  seed: "Síol: {seed}",
  practice: "Cleachtadh",
  all: "Na príomhchláir ceannairí",
  how: "Cad a rangaítear anseo",
  "how.body":
    "Buanna i ndáiltí randamacha agus inbhuaite, gan leideanna. Ritheann an t-am ón gcéad ghluaiseacht go dtí an ceann deireanach, sosanna san áireamh. Tá líne amháin ag gach imreoir.",
  "how.deal":
    "Duine ar bith a bhfuil an síol aige, is féidir leis gach cárta a bheith ar eolas aige, mar sin is cleachtadh iad na hamanna seo. Ní théann siad ar na príomhchláir ceannairí choíche.",
  "how.more": "Tuilleadh faoin rangú",
  find: "Aimsigh dáileadh",
  "find.body": "Tá a chlár féin ag gach dáileadh. Clóscríobh a uimhir nó a chuid focal.",
  "find.go": "Taispeáin",
};
