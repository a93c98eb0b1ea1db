export default {
  lead: "Ní gá clárú. Coinnítear do thorthaí ar an bhfreastalaí seo agus tá siad ceangailte leis an mbrabhsálaí seo.",
  name: "D’ainm",
  renamed: "Sábháilte. Is tusa {name} anois.",
  listed:
    "Agus é seo múchta, ní bhíonn d’ainm ar chlár ná ar athimirt ar bith. Leanann do staitisticí féin ar aghaidh.",
  "listed.on": "Tá tú ar na cláir ceannairí.",
  "listed.off": "Níl tú ar na cláir ceannairí.",
  code: "Cód athshlánaithe",
  "code.body":
    "Tugann cód an t-imreoir seo, agus gach toradh leis, go gléas eile, nó ar ais go dtí an ceann seo má ghlantar a chuid sonraí.",
  "code.none": "Níl cód agat fós.",
  "code.has": "Tá cód agat. Ní féidir é a thaispeáint arís.",
  "code.make": "Cruthaigh cód",
  "code.renew": "Cruthaigh cód nua",
  "code.renew.ask": "Cód nua a chur in áit do chóid?",
  "code.renew.body": "Ní oibreoidh an cód atá agat anois a thuilleadh.",
  "code.yours": "Do chód athshlánaithe",
  "code.once":
    "Scríobh síos anois é: ní thaispeántar é ach an uair seo amháin. Is féidir le duine ar bith a bhfuil sé aige imirt i d’ainm.",
  "code.save": "Sábháil mar chomhad é",
  "code.file": "Is é {code} cód athshlánaithe Foighne {name}, agus úsáidtear é ag {address}",
  use: "An bhfuil cód agat cheana?",
  "use.body": "Clóscríobh anseo é, agus is é an t-imreoir sin a bheidh sa bhrabhsálaí seo.",
  "use.label": "Do chód",
  "use.go": "Úsáid é",
  "use.ask": "An t-imreoir seo a fhágáil i do dhiaidh?",
  "use.yes": "Úsáid an cód",
  "use.done": "Fáilte ar ais, {name}.",
  "refused.not_found.code":
    "Níl an cód sin ag imreoir ar bith. Seiceáil é agus bain triail eile as.",
  "refused.bad_request.no_code": "Clóscríobh do chód ar dtús.",
  "refused.rate_limited":
    "Rinneadh an iomarca iarrachtaí. Fan cúpla nóiméad agus bain triail eile as.",
  "stake.lost":
    "D’imir {name} anseo agus níl cód athshlánaithe ag an imreoir sin, mar sin ní bheidh aon bhealach ar ais chuig na cluichí sin. Cruthaigh cód ar dtús chun iad a choinneáil.",
  "stake.kept":
    "Fanann cluichí {name} ar an bhfreastalaí, agus níl ach cód athshlánaithe an imreora sin in ann iad a thabhairt ar ais.",
  "stake.offline": "Caillfear cluichí as líne nár áirigh an freastalaí fós.",
  shared: "Ar ríomhaire comhroinnte?",
  "shared.body":
    "Sínigh amach agus tú ag imeacht, ionas nach n-imreoidh an chéad duine eile i d’ainm.",
  signOut: "Sínigh amach",
  "signOut.ask": "Síniú amach?",
  "signOut.then": "Tosóidh an brabhsálaí seo as an nua mar aoi.",
  "signOut.done": "Shínigh tú amach. Is aoi nua é an brabhsálaí seo anois.",
  data: "Do chuid sonraí",
  "data.body": "Tóg cóip de gach rud atá ag an bhfreastalaí seo fút, nó scrios go deo é.",
  export: "Easpórtáil gach rud",
  erase: "Scrios gach rud",
  "erase.ask": "Gach rud a scriosadh?",
  "erase.body":
    "Imeoidh {name} den fhreastalaí seo, mar aon le gach cluiche, staitistic, athimirt agus áit ar chlár. Ní féidir dul siar air seo.",
  "erase.done": "Scriosadh gach rud. Is aoi nua é an brabhsálaí seo anois.",
};
