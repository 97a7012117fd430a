<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <meta name="field.amount.type">number</meta>
  <meta name="field.amount.label">Amount</meta>
  <meta name="field.category.type">choice</meta>
  <meta name="field.category.label">Category</meta>
  <meta name="field.category.choice.1">Hardware</meta>
  <meta name="field.category.choice.2">Software</meta>
  <meta name="field.category.choice.3">Services</meta>
  <meta name="field.reason.type">text</meta>
  <meta name="field.reason.label">Reason</meta>
  <initial-actions>
    <action id="1" name="Start">
      <pre-functions>
        <function type="beanshell">
          <arg name="script">propertySet.setString("requester", context.getCaller());</arg>
        </function>
      </pre-functions>
      <results>
        <unconditional-result old-status="Finished" status="Underway" step="1" owner="${context.caller}"/>
      </results>
    </action>
  </initial-actions>
  <global-actions>
    <action id="901" name="Withdraw" finish="true">
      <restrict-to>
        <conditions type="AND">
          <condition type="beanshell">
            <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
          </condition>
        </conditions>
      </restrict-to>
      <results>
        <unconditional-result old-status="Withdrawn"/>
      </results>
    </action>
  </global-actions>
  <steps>
    <step id="1" name="Request">
      <actions>
        <action id="11" name="Submit">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("amount") == null || "".equals(transientVars.get("amount"))) return "Amount is required.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("category") == null || "".equals(transientVars.get("category"))) return "Category is required.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("category") != null &amp;&amp; !"".equals(transientVars.get("category")) &amp;&amp; !"Hardware".equals(transientVars.get("category")) &amp;&amp; !"Software".equals(transientVars.get("category")) &amp;&amp; !"Services".equals(transientVars.get("category"))) return "Category must be one of its choices.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("reason") == null || "".equals(transientVars.get("reason"))) return "Reason is required.";</arg>
            </validator>
          </validators>
          <pre-functions>
            <function type="beanshell">
              <arg name="script">
                propertySet.setDouble("amount", transientVars.get("amount").doubleValue());
                propertySet.setString("category", transientVars.get("category"));
                propertySet.setText("reason", transientVars.get("reason"));
              </arg>
            </function>
          </pre-functions>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="3" due-date="172800000"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="3" name="Manager review">
      <actions>
        <action id="31" name="Approve">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Managers</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <pre-functions>
            <function type="beanshell">
              <arg name="script">propertySet.setString("senderOfStep3", context.getCaller());</arg>
            </function>
          </pre-functions>
          <results>
            <result old-status="Approved" split="100">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">propertySet.getDouble("amount") &gt; 5000</arg>
                </condition>
              </conditions>
            </result>
            <unconditional-result old-status="Approved" status="Queued" step="9"/>
          </results>
        </action>
        <action id="32" name="Send back">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Managers</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Returned" status="Underway" step="1" owner="${requester}">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("requester", propertySet.getString("requester"));</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
        </action>
        <action id="33" name="Hand over">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Managers</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("handOverTo") == null || "".equals(transientVars.get("handOverTo"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("handOverTo").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <results>
            <unconditional-result old-status="HandedOver" status="Assigned" step="-1" owner="${handOverTo}" due-date="172800000"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="5" name="Budget">
      <actions>
        <action id="51" name="Approve">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Finance</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Approved" join="200"/>
          </results>
        </action>
        <action id="52" name="Object">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Finance</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Consulting</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Objected" join="200">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">propertySet.setString("outcomeOfStep4", "Objected");</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep5");</arg>
            </function>
          </post-functions>
        </action>
        <action id="53" name="Recall">
          <restrict-to>
            <conditions type="AND">
              <condition type="beanshell">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("senderOfStep3"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Recalled" join="200">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">propertySet.setString("outcomeOfStep4", "RecalledToStep3");</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
        </action>
        <action id="54" name="Add a signer before">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Finance</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <pre-functions>
            <function type="beanshell">
              <arg name="script">propertySet.setString("adderOfStep5", context.getCaller());</arg>
            </function>
          </pre-functions>
          <results>
            <unconditional-result old-status="SignerAdded" status="Consulting" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="55" name="Add a signer after">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Finance</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <results>
            <unconditional-result old-status="SignerAdded" status="Assigned" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="56" name="Sign and return">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Signed" status="Assigned" step="-1" owner="${adderOfStep5}" due-date="259200000">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("adderOfStep5", propertySet.getString("adderOfStep5"));</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep5");</arg>
            </function>
          </post-functions>
        </action>
      </actions>
      <post-functions>
        <function type="beanshell">
          <arg name="script">propertySet.remove("senderOfStep3");</arg>
        </function>
      </post-functions>
    </step>
    <step id="6" name="Contract">
      <actions>
        <action id="61" name="Approve">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Legal</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Approved" join="200"/>
          </results>
        </action>
        <action id="62" name="Object">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Legal</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Consulting</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Objected" join="200">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">propertySet.setString("outcomeOfStep4", "Objected");</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep6");</arg>
            </function>
          </post-functions>
        </action>
        <action id="63" name="Add a signer before">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Legal</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <pre-functions>
            <function type="beanshell">
              <arg name="script">propertySet.setString("adderOfStep6", context.getCaller());</arg>
            </function>
          </pre-functions>
          <results>
            <unconditional-result old-status="SignerAdded" status="Consulting" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="64" name="Add a signer after">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">Legal</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <results>
            <unconditional-result old-status="SignerAdded" status="Assigned" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="65" name="Sign and return">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Signed" status="Assigned" step="-1" owner="${adderOfStep6}" due-date="259200000">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("adderOfStep6", propertySet.getString("adderOfStep6"));</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep6");</arg>
            </function>
          </post-functions>
        </action>
      </actions>
      <post-functions>
        <function type="beanshell">
          <arg name="script">propertySet.remove("senderOfStep3");</arg>
        </function>
      </post-functions>
    </step>
    <step id="7" name="Compatibility">
      <actions>
        <action id="71" name="Approve">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">IT</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Approved" join="200"/>
          </results>
        </action>
        <action id="72" name="Object">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">IT</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Consulting</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Objected" join="200">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">propertySet.setString("outcomeOfStep4", "Objected");</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep7");</arg>
            </function>
          </post-functions>
        </action>
        <action id="73" name="Add a signer before">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">IT</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <pre-functions>
            <function type="beanshell">
              <arg name="script">propertySet.setString("adderOfStep7", context.getCaller());</arg>
            </function>
          </pre-functions>
          <results>
            <unconditional-result old-status="SignerAdded" status="Consulting" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="74" name="Add a signer after">
          <restrict-to>
            <conditions type="AND">
              <conditions type="OR">
                <condition type="class">
                  <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                  <arg name="stepId">-1</arg>
                </condition>
                <conditions type="AND">
                  <condition type="class">
                    <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                    <arg name="group">IT</arg>
                  </condition>
                  <condition type="class" negate="true">
                    <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                    <arg name="status">Assigned</arg>
                    <arg name="stepId">-1</arg>
                  </condition>
                </conditions>
              </conditions>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
              <condition type="class" negate="true">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer") == null || "".equals(transientVars.get("signer"))) return "Name the person who is to get it.";</arg>
            </validator>
            <validator type="beanshell">
              <arg name="script">if (transientVars.get("signer").equals(propertySet.getString("requester"))) return "The requester cannot act on their own request.";</arg>
            </validator>
          </validators>
          <results>
            <unconditional-result old-status="SignerAdded" status="Assigned" step="-1" owner="${signer}" due-date="259200000"/>
          </results>
        </action>
        <action id="75" name="Sign and return">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.StatusCondition</arg>
                <arg name="status">Consulting</arg>
                <arg name="stepId">-1</arg>
              </condition>
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Signed" status="Assigned" step="-1" owner="${adderOfStep7}" due-date="259200000">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("adderOfStep7", propertySet.getString("adderOfStep7"));</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep7");</arg>
            </function>
          </post-functions>
        </action>
      </actions>
      <post-functions>
        <function type="beanshell">
          <arg name="script">propertySet.remove("senderOfStep3");</arg>
        </function>
      </post-functions>
    </step>
    <step id="4" name="Countersign">
      <meta name="stepweave.countersign">together</meta>
      <actions>
        <action id="41" name="Continue" auto="true">
          <results>
            <result old-status="Returned" status="Underway" step="1" owner="${requester}">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">"Objected".equals(propertySet.getString("outcomeOfStep4"))</arg>
                </condition>
              </conditions>
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("requester", propertySet.getString("requester"));</arg>
                </function>
              </pre-functions>
            </result>
            <result old-status="Recalled" status="Assigned" step="3" owner="${context.caller}" due-date="172800000">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">"RecalledToStep3".equals(propertySet.getString("outcomeOfStep4"))</arg>
                </condition>
              </conditions>
            </result>
            <result old-status="Finished" status="Queued" step="8" due-date="432000000">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">propertySet.getDouble("amount") &gt; 50000</arg>
                </condition>
              </conditions>
            </result>
            <unconditional-result old-status="Finished" status="Queued" step="9"/>
          </results>
          <post-functions>
            <function type="beanshell">
              <arg name="script">propertySet.remove("outcomeOfStep4");</arg>
            </function>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep5");</arg>
            </function>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep6");</arg>
            </function>
            <function type="beanshell">
              <arg name="script">propertySet.remove("adderOfStep7");</arg>
            </function>
          </post-functions>
        </action>
      </actions>
    </step>
    <step id="8" name="Final approval">
      <actions>
        <action id="81" name="Approve">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">Director</arg>
              </condition>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Approved" status="Queued" step="9"/>
          </results>
        </action>
        <action id="82" name="Reject" finish="true">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">Director</arg>
              </condition>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Rejected"/>
          </results>
        </action>
        <action id="83" name="Send back">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">Director</arg>
              </condition>
              <condition type="beanshell" negate="true">
                <arg name="script">context.getCaller() != null &amp;&amp; context.getCaller().equals(propertySet.getString("requester"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Returned" status="Underway" step="1" owner="${requester}">
              <pre-functions>
                <function type="beanshell">
                  <arg name="script">transientVars.put("requester", propertySet.getString("requester"));</arg>
                </function>
              </pre-functions>
            </unconditional-result>
          </results>
        </action>
      </actions>
    </step>
    <step id="9" name="Place the order">
      <actions>
        <action id="91" name="Continue" auto="true">
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="2"/>
          </results>
        </action>
      </actions>
      <post-functions>
        <function type="beanshell">
          <arg name="script">propertySet.remove("senderOfStep3");</arg>
        </function>
      </post-functions>
    </step>
    <step id="2" name="Ordered"/>
  </steps>
  <splits>
    <split id="100">
      <unconditional-result old-status="Finished" status="Queued" step="5" due-date="259200000"/>
      <unconditional-result old-status="Finished" status="Queued" step="6" due-date="259200000"/>
      <unconditional-result old-status="Finished" status="Queued" step="7" due-date="259200000"/>
    </split>
  </splits>
  <joins>
    <join id="200">
      <conditions type="OR">
        <condition type="beanshell">
          <arg name="script">"Approved".equals(jn.getStep(5).getStatus()) &amp;&amp; "Approved".equals(jn.getStep(6).getStatus()) &amp;&amp; "Approved".equals(jn.getStep(7).getStatus())</arg>
        </condition>
        <condition type="beanshell">
          <arg name="script">propertySet.exists("outcomeOfStep4")</arg>
        </condition>
      </conditions>
      <unconditional-result old-status="Finished" status="Queued" step="4"/>
    </join>
  </joins>
</workflow>
